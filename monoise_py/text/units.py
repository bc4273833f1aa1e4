"""Symbols of units, which look like shorthand."""

import re

# Any one letter but the x of "times", the everyday symbols of SI, and the common others.
_UNIT = (
    r"[^\W\d_x]|[kcmnµμ]m|[kmµμ]g|[cdmµμ]l|[mµμ]s|[km][vw]|[kmgt](?:b|bps|hz|wh)|hz|mah|k?cal|m?mol"
    r"|mcg|iu|cc|db|gr|hrs?|mins?|secs?|ft|yds?|mi|lbs?|oz|qt|pt|tsp|tbsp|mph|kph|kmh|[rbp]pm|psi"
    r"|px|fps"
)
is_unit = re.compile(_UNIT).fullmatch
# As in 500m or 1m70.
is_measure = re.compile(rf"\d+(?:{_UNIT})\d*").fullmatch
