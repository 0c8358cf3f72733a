"""The country that the Pi's radio is in, as a person writes it and as the kernel is told it."""

KERNEL_PARAMETER = "cfg80211.ieee80211_regdom="
WANTED = "a country's two letters, such as GB or US"

ISO_3166 = """
AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW
BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI
FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN
IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME
MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF
PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV
SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE
YT ZA ZM ZW
"""


def country_code(text: str) -> str:
    return text.strip().upper().replace("UK", "GB")


def is_country(text: str) -> bool:
    return country_code(text) in ISO_3166.split()


def country_in(cmdline: str) -> str:
    """The one that the kernel's command line gives, or nothing."""
    _, found, rest = cmdline.rpartition(KERNEL_PARAMETER)
    return rest[:2] if found and rest[:2] in ISO_3166.split() else ""
