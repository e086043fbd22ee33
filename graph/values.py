"""Any property that Neo4j can hold, to JSON and back: a date stays a date."""

import base64
import json
from typing import Any

import pytz
from neo4j import spatial, time

_TAG = "$neo4j"
_TIMES = {kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime, time.Duration)}


def dumps(value: object) -> str:
    return json.dumps(_plain(value), sort_keys=True)


def loads(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_typed)


def _plain(value: Any) -> Any:
    """A point and a duration are tuples, which `json` would take for lists before it asked."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    if isinstance(value, spatial.Point):
        return {_TAG: ["Point", value.srid, list(value)]}
    if isinstance(value, time.Duration):
        return {_TAG: ["Duration", value.months, value.days, value.seconds, value.nanoseconds]}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if isinstance(value, bytes | bytearray):
        return {_TAG: ["bytes", base64.b64encode(value).decode()]}
    zone = getattr(value, "tzinfo", None)
    return {_TAG: [type(value).__name__, value.iso_format(), getattr(zone, "zone", None)]}


def _typed(value: dict[str, Any]) -> Any:
    match value.get(_TAG):
        case ["Point", srid, coordinates]:
            return (spatial.WGS84Point if srid in (4326, 4979) else spatial.CartesianPoint)(coordinates)
        case ["Duration", months, days, seconds, nanoseconds]:
            return time.Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case ["bytes", text]:
            return base64.b64decode(text)
        case [kind, text, zone]:
            moment: Any = _TIMES[kind].from_iso_format(text)
            return moment.as_timezone(pytz.timezone(zone)) if zone and kind == "DateTime" else moment
    return value
