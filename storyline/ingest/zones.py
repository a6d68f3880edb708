"""Parse the time zone names and offsets that are written in dates."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_NAMES_BY_OFFSET = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "PDT MST",
    -6: "MDT CST",
    -5: "CDT EST",
    -4: "EDT AST",
    -3.5: "NST",
    -3: "ADT BRT ART",
    -2.5: "NDT",
    0: "Z UT UTC GMT WET",
    1: "BST CET MEZ WAT WEST",
    2: "CEST MESZ EET SAST CAT",
    3: "EEST MSK EAT IDT TRT",
    4: "GST",
    5: "PKT",
    5.5: "IST",
    7: "ICT WIB",
    8: "SGT HKT AWST PHT MYT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_ZONES: dict[str, tzinfo] = {
    name: timezone(timedelta(hours=hours))
    for hours, names in _NAMES_BY_OFFSET.items()
    for name in names.split()
} | {
    "ET": ZoneInfo("America/New_York"),
    "CT": ZoneInfo("America/Chicago"),
    "MT": ZoneInfo("America/Denver"),
    "PT": ZoneInfo("America/Los_Angeles"),
}
_OFFSET = re.compile(r"([+-])(\d{1,2}):?(\d\d)?$")

# A pattern, to be matched without regard to case, for all that `in_zone` accepts.
ZONE = (
    r"(?:(?:GMT|UTC?) ?)?[+-]\d{1,2}(?::?\d\d)?(?!\d)"
    r"|[a-z]+/[a-z_/-]+"
    rf"|(?:{'|'.join(_ZONES)})\b"
)


def in_zone(clock: datetime, zone: str | None, home: tzinfo) -> datetime:
    """Place a wall-clock time in the named zone, or else at `home`."""
    local = clock.replace(tzinfo=home)
    if not zone:
        return local
    if offset := _OFFSET.search(zone):
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return clock.replace(tzinfo=timezone(shift if offset[1] == "+" else -shift))
    if "/" in zone:
        return clock.replace(tzinfo=ZoneInfo(zone))
    # IST and CST each name several zones; the user's own is the likeliest.
    return local if local.tzname() == zone.upper() else clock.replace(tzinfo=_ZONES[zone.upper()])
