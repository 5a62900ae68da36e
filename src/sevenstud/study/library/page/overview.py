"""The Review page's picture of a library: what the hands that fit add up to."""

from decimal import Decimal

import numpy as np

from sevenstud.study.library import layout
from sevenstud.study.library.contents import Array, Contents, Selection
from sevenstud.study.library.database import Db
from sevenstud.study.library.filters import Filters, Listing
from sevenstud.study.library.groups import grouped
from sevenstud.study.library.hands import with_ids
from sevenstud.study.library.page import answers
from sevenstud.study.library.page.account import AccountHands
from sevenstud.study.library.search import select
from sevenstud.study.library.statistics import EarningsByGroup, Statistics
from sevenstud.study.starting_hands import group_names

CURVE_POINTS = 300
SITES_LISTED = 24


class Overview(AccountHands):
    def __init__(self, db: Db, contents: Contents, filters: Filters, listing: Listing) -> None:
        super().__init__(db, contents, filters)
        self._db, self._variant, self._listing = db, filters.variant, listing
        self._games = self.all_his.commonest(lambda game: game)
        decimals = max([game.decimals for game in self._games])
        self._unit = answers.ChipUnit(self._games[0].symbol, decimals)

    def answer(self) -> answers.FilteredHands:
        verified = self.fitting.verified()
        totals = self._winnings(verified, np.zeros(len(verified), int), [""])
        return answers.FilteredHands(
            player=self.player,
            currency=self.currency,
            unit=self._unit,
            choices=self._choices(),
            sites=self._sites(),
            count=len(self.fitting),
            hands=self._rows(self._ordered(self.fitting).where(slice(self._listing.listed))),
            winnings=totals[0] if totals else None,
            curve=self._curve(verified.in_order_of_play()) if totals else None,
            groups=self._groups(verified),
            opponent=self._habits(self.opponent) if self.opponent else [],
            report=self.graded.report(self._ordered(self.filtered)),
        )

    def _ordered(self, chosen: Selection) -> Selection:
        order, chosen = self._listing.order, chosen.in_order_of_play()
        if order in ("latest", "played"):
            return chosen.where(slice(None, None, 1 if order == "played" else -1))
        signed = self._chips(chosen) * (1 if order == "worst" else -1)
        return chosen.where(np.argsort(signed, kind="stable"))

    def _chips(self, chosen: Selection, values: Array | None = None) -> Array:
        return _chips(chosen, self._unit, values)

    def _whole(self, amount: Decimal) -> int:
        return int(amount.scaleb(self._unit.decimals))

    def _choices(self) -> answers.Choices:
        games, unjoined = self._games, self.contents.unjoined
        variants = sorted({game.variant for game in games})
        by_size = sorted(games, key=lambda game: game.amounts[::-1])
        of_starts = [self._variant] if self._variant else variants
        players = [*self.players[: answers.NAMES_LISTED], self.player]
        return answers.Choices(
            players=list(dict.fromkeys(filter(None, players))),
            has_several_names=len(self.contents.own) > 1,
            own_names=[unjoined.labels[id] for id in unjoined.own[: answers.NAMES_LISTED]],
            joined=[unjoined.labels[id] for id in unjoined.joined],
            currencies=self.currencies,
            variants=list(variants),
            limits=sorted({game.limit.no_limit for game in games}),
            tournaments=sorted({game.is_tournament for game in games}),
            stakes=list(dict.fromkeys([game.stakes for game in by_size])),
            sites=sorted({game.site for game in games}),
            starts=list(dict.fromkeys([name for v in of_starts for name in group_names(v)])),
        )

    def _sites(self) -> list[answers.SiteTotal]:
        """Amounts in different currencies cannot be added, so each has its own line."""
        games, his = self.contents.games, self.everywhere
        totals = []
        for site, currency in his.commonest(lambda game: (game.site, game.currency))[:SITES_LISTED]:
            ids = [
                id for id, game in games.items() if (game.site, game.currency) == (site, currency)
            ]
            there = his.where(np.isin(his["game"], ids))
            unit = answers.ChipUnit(games[ids[0]].symbol, max([games[id].decimals for id in ids]))
            net = round(_chips(there.verified(), unit).sum())
            totals.append(answers.SiteTotal(site, currency, unit, len(there), net))
        return totals

    def _rows(self, listed: Selection) -> list[answers.HandRow]:
        rows, nets = [], self._chips(listed)
        columns = listed["id"], listed.places, listed["game"], listed["cards"]
        clocks, time_kinds = listed.clocks(), listed["time_kind"].tolist()
        for row, (id, seat, game, cards) in enumerate(zip(*columns, strict=True)):
            kind, clock = self.contents.games[game], clocks[row]
            worst = self.graded.worst(int(id), int(seat), kind.limit)
            rows += [
                answers.HandRow(
                    id=hand.address,
                    seat=int(seat),
                    hand=hand.number,
                    status=hand.status,
                    clock=f"{clock:%Y-%m-%dT%H:%M:%S}" if clock else None,
                    time_kind=layout.TIME_KINDS[time_kinds[row]],
                    variant=kind.variant,
                    no_limit=kind.limit.no_limit,
                    stakes=kind.stakes,
                    cards=layout.card_codes(cards),
                    net=round(nets[row]),
                    marked=hand.is_marked,
                    note=hand.note[:100],
                    worst=worst.grade if worst else None,
                    move=worst.number if worst else None,
                )
                for hand in with_ids(self._db, [int(id)])
            ]
        return rows

    def _winnings(
        self, chosen: Selection, groups: Array, labels: list[str], most: int | None = None
    ) -> list[answers.Winnings]:
        """With `most`, only so many of the largest groups."""
        earnings = EarningsByGroup(chosen, groups, len(labels))
        limits = chosen.commonest(lambda game: game.limit)
        places = [place for place, hands in enumerate(earnings.hands) if hands]
        if most:
            places = sorted(places, key=lambda place: -earnings.hands[place])[:most]
        return [
            answers.Winnings(
                name=label,
                hands=each.hands,
                net=self._whole(each.net),
                adjusted=self._whole(each.adjusted),
                showdown=self._whole(each.showdown),
                no_showdown=self._whole(each.no_showdown),
                no_limit=limits[0].no_limit,
                per_100=each.per_100 if len(limits) == 1 else None,
                ci95=each.ci95 if len(limits) == 1 else None,
            )
            for label, each in [(labels[place], earnings[place]) for place in places]
        ]

    def _groups(self, verified: Selection) -> list[answers.Winnings]:
        by = self._listing.by
        if by is None:
            return []
        if by != "opponent":
            rows = self._winnings(verified, *grouped(verified, by))
            return (rows[::-1] if by in ("session", "month") else rows)[: answers.GROUPS_LISTED]
        his, others = verified.against()
        players = self.contents.names
        labels = [players.get(id, "") for id in range(max(players) + 1)]
        named = others != self.contents.anonymous
        return self._winnings(his.where(named), others[named], labels, answers.NAMES_LISTED)

    def _curve(self, played: Selection) -> answers.Curve:
        counts = np.unique(np.linspace(0, len(played), CURVE_POINTS).round().astype(int))

        def running(chips: Array) -> list[int]:
            return [round(total) for total in np.append(0, chips.cumsum())[counts].tolist()]

        nets = self._chips(played)
        return answers.Curve(
            hands=counts.tolist(),
            net=running(nets),
            adjusted=running(nets - self._chips(played, self.contents.luck[played.seats])),
            showdown=running(nets * (played["street"] == layout.SHOWDOWN)),
        )

    def _habits(self, opponent: str) -> list[answers.OpponentStats]:
        his = select(self.contents, Filters(player=opponent, currency=self.currency))
        return [
            answers.OpponentStats(
                variant=row.game.variant,
                no_limit=row.game.limit.no_limit,
                hands=row.earnings.hands,
                net=self._whole(row.earnings.net),
                rates=list(row.rates.values()),
            )
            for row in Statistics(his)
        ]


def _chips(chosen: Selection, unit: answers.ChipUnit, values: Array | None = None) -> Array:
    """Return each seat's net, or its one of the `values`, in chips of this unit."""
    scales = chosen.contents.by_game(lambda game: 10.0 ** (unit.decimals - game.decimals))
    return np.asarray((chosen["net"] if values is None else values) * scales[chosen["game"]])
