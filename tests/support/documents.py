"""Comparing JSON documents."""

from pydantic import TypeAdapter


def facts(value, path=""):
    """Flatten a document, leaving out its prose."""
    if isinstance(value, dict):
        for key, item in value.items():
            if not (key in ("description", "summary", "title") and isinstance(item, str)):
                yield from facts(item, f"{path}/{key}")
    elif isinstance(value, list):
        for item in value:
            yield from facts(
                item, f"{path}/{item.get('name', '') if isinstance(item, dict) else ''}"
            )
    else:
        yield f"{path} = {value}"


def types_of(union):
    """Return each `type` of a union of commands."""
    return list(TypeAdapter(union).json_schema()["discriminator"]["mapping"])
