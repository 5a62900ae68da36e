"""The review page's picture of a library: what the hands that fit add up to."""

from decimal import Decimal

import numpy as np

from sevenstud.server import limits
from sevenstud.server.study import library_models as models
from sevenstud.server.study.library_question import Asked, offered
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.groups import grouped
from sevenstud.study.library.hands import kept
from sevenstud.study.library.selection import Array, Selection, select
from sevenstud.study.library.statistics import Statistics, Winnings
from sevenstud.study.starting_hands import group_names

CURVE_POINTS = 300
OTHER_ACCOUNTS = 3


class Overview:
    def __init__(self, db: Db, asked: Asked) -> None:
        self._db, self._asked = db, asked
        self._contents, self._question = asked.contents, asked.question
        self._games = offered(asked.all_his, lambda game: game)
        decimals = max([game.decimals for game in self._games])
        self._unit = models.Unit(self._games[0].symbol, decimals)

    def answer(self) -> models.Chosen:
        verified, question = self._asked.fitting.verified(), self._question
        everything = np.zeros(len(verified), int)
        totals = self._winnings(verified, everything, [""])
        return models.Chosen(
            player=self._asked.player,
            currency=self._asked.currency,
            unit=self._unit,
            choices=self._choices(),
            count=len(self._asked.fitting),
            hands=self._rows(self._ordered(self._asked.fitting).where(slice(question.listed))),
            winnings=totals[0] if totals else None,
            curve=self._curve(verified.in_order_of_play()) if totals else None,
            groups=self._groups(verified),
            opponent=self._habits(self._asked.opponent) if self._asked.opponent else [],
            report=self._asked.judged.report(self._ordered(self._asked.filtered)),
        )

    def _ordered(self, chosen: Selection) -> Selection:
        order, chosen = self._question.order, chosen.in_order_of_play()
        if order in ("latest", "played"):
            return chosen.where(slice(None, None, 1 if order == "played" else -1))
        signed = self._chips(chosen) * (1 if order == "worst" else -1)
        return chosen.where(np.argsort(signed, kind="stable"))

    def _chips(self, chosen: Selection, values: Array | None = None) -> Array:
        scales = self._contents.by_game(lambda game: 10.0 ** (self._unit.decimals - game.decimals))
        return np.asarray((chosen["net"] if values is None else values) * scales[chosen["game"]])

    def _whole(self, amount: str) -> int:
        return int(Decimal(amount).scaleb(self._unit.decimals))

    def _choices(self) -> models.Choices:
        games, unjoined = self._games, self._contents.unjoined
        variants = sorted({game.variant for game in games})
        by_size = sorted(games, key=lambda game: game.amounts[::-1])
        of_starts = [self._question.variant] if self._question.variant else variants
        return models.Choices(
            players=list(
                dict.fromkeys([*self._asked.players[: limits.NAMES_LISTED], self._asked.player])
            ),
            own_names=[unjoined.labels[id] for id in unjoined.own[: limits.NAMES_LISTED]],
            joined=[unjoined.labels[id] for id in unjoined.joined],
            accounts=self._other_accounts(),
            currencies=self._asked.currencies,
            variants=list(variants),
            limits=sorted({game.no_limit for game in games}),
            tournaments=sorted({game.is_tournament for game in games}),
            stakes=list(dict.fromkeys([game.stakes for game in by_size])),
            sites=sorted({game.site for game in games}),
            starts=list(dict.fromkeys([name for v in of_starts for name in group_names(v)])),
        )

    def _other_accounts(self) -> list[models.Account]:
        contents = self._contents
        own = Selection(contents, np.flatnonzero(contents.seats["role"] == layout.HERO))
        latest = own.in_order_of_play().where(slice(None, None, -1))
        pairs = dict.fromkeys(zip(latest["player"].tolist(), latest["game"].tolist(), strict=True))
        every = [models.Account(contents.names[p], contents.games[g].currency) for p, g in pairs]
        shown = models.Account(self._asked.player, self._asked.currency)
        return [each for each in dict.fromkeys(every) if each != shown][:OTHER_ACCOUNTS]

    def _rows(self, listed: Selection) -> list[models.Row]:
        rows, nets = [], self._chips(listed)
        columns = listed["id"], listed.places, listed["game"], listed["cards"]
        clocks, time_kinds = listed.clocks(), listed["time_kind"].tolist()
        for row, (id, seat, game, cards) in enumerate(zip(*columns, strict=True)):
            worst = self._asked.judged.worst(int(id), int(seat), self._question.leak)
            kind, clock = self._contents.games[game], clocks[row]
            rows += [
                models.Row(
                    id=hand.address,
                    seat=int(seat),
                    hand=hand.number,
                    status=hand.status,
                    clock=f"{clock:%Y-%m-%dT%H:%M:%S}" if clock else None,
                    time_kind=layout.TIME_KINDS[time_kinds[row]],
                    variant=kind.variant,
                    no_limit=kind.no_limit,
                    stakes=kind.stakes,
                    cards=layout.card_codes(cards),
                    net=round(nets[row]),
                    marked=hand.is_marked,
                    note=hand.note[:100],
                    worst=worst.grade if worst else None,
                    move=worst.number if worst else None,
                )
                for hand in kept(self._db, [int(id)])
            ]
        return rows

    def _winnings(
        self, chosen: Selection, groups: Array, labels: list[str], most: int | None = None
    ) -> list[models.Winnings]:
        """With `most`, only so many of the largest groups."""
        results = Winnings(chosen, groups, len(labels))
        kinds = offered(chosen, lambda game: game.no_limit)
        has_one_unit = len(kinds) == 1
        places = [place for place, hands in enumerate(results.hands) if hands]
        if most:
            places = sorted(places, key=lambda place: -results.hands[place])[:most]
        rows = [(labels[place], results.as_json(place)) for place in places]
        return [
            models.Winnings(
                name=label,
                hands=row["hands"],
                net=self._whole(row["net"]),
                adjusted=self._whole(row["net_adjusted"]),
                showdown=self._whole(row["net_showdown"]),
                no_showdown=self._whole(row["net_no_showdown"]),
                no_limit=kinds[0],
                per_100=row["big_bets_per_100"] if has_one_unit else None,
                ci95=row["ci95"] if has_one_unit else None,
            )
            for label, row in rows
        ]

    def _groups(self, verified: Selection) -> list[models.Winnings]:
        by = self._question.by
        if by is None:
            return []
        if by != "opponent":
            rows = self._winnings(verified, *grouped(verified, by))
            return (rows[::-1] if by in ("session", "month") else rows)[: limits.GROUPS_LISTED]
        his, others = verified.against()
        players = self._contents.names
        labels = [players.get(id, "") for id in range(max(players) + 1)]
        named = others != self._contents.anonymous
        return self._winnings(his.where(named), others[named], labels, limits.NAMES_LISTED)

    def _curve(self, played: Selection) -> models.Curve:
        counts = np.unique(np.linspace(0, len(played), CURVE_POINTS).round().astype(int))

        def running(chips: Array) -> list[int]:
            return [round(total) for total in np.append(0, chips.cumsum())[counts].tolist()]

        nets = self._chips(played)
        return models.Curve(
            hands=counts.tolist(),
            net=running(nets),
            adjusted=running(nets - self._chips(played, self._contents.luck[played.seats])),
            showdown=running(nets * (played["street"] == layout.SHOWDOWN)),
        )

    def _habits(self, opponent: str) -> list[models.Habits]:
        his = select(self._contents, Filters(player=opponent, currency=self._asked.currency))
        return [
            models.Habits(
                variant=row["variant"],
                no_limit=row["no_limit"],
                hands=row["hands"],
                net=self._whole(row["net"]),
                rates=[models.Rate(n, row[n]["count"], row[n]["of"]) for n in layout.COUNTED],
            )
            for row in Statistics(his).rows()
        ]
