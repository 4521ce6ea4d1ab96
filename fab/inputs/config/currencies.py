"""The signs and words by which people name a currency, and what is usual in writing each."""

import unicodedata
from dataclasses import dataclass

# Each sign or word, in lower case and without a full stop, and the ISO codes that it may stand for.
_SIGNS = {
    "$ dollar dollars dólar dólares":
        "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL JMD TTD XCD FJD NAD",
    "us$": "USD", "ca$ can$ c$": "CAD", "a$ au$": "AUD", "nz$": "NZD", "s$": "SGD", "hk$": "HKD",
    "nt$": "TWD", "mx$": "MXN", "r$": "BRL", "peso pesos": "MXN ARS CLP COP UYU PHP",
    "£ pound pounds": "GBP EGP", "€ euro euros": "EUR", "¥": "JPY CNY", "円 yen": "JPY",
    "元 yuan rmb": "CNY", "₩ 원 won": "KRW", "₹": "INR", "rs rupee rupees": "INR PKR LKR NPR",
    "kr": "SEK NOK DKK ISK", "fr sfr franken": "CHF", "zł zl": "PLN", "kč kc": "CZK", "ft": "HUF",
    "lei": "RON MDL", "₽ руб": "RUB", "₴ грн": "UAH", "₺ tl": "TRY", "r": "ZAR", "rm": "MYR",
    "rp": "IDR", "₱": "PHP", "฿": "THB", "₫ đ": "VND", "₪": "ILS", "₦": "NGN", "ksh": "KES",
    "s/": "PEN",
}  # fmt: skip
_CODES = {sign: frozenset(codes.split()) for row, codes in _SIGNS.items() for sign in row.split()}
_KNOWN_CODES = frozenset().union(*_CODES.values())
_WITH_CENTS = _CODES["$"] | {"EUR", "CHF", "ZAR", "KES"}
_CENTS = "c ct cts cent cents centime centimes céntimo céntimos centavo centavos"
# The signs of a hundredth, with the sign of the whole if there is no doubt of it.
_HUNDREDTHS = {
    "p": ("£", _CODES["£"]), "pence": ("£", _CODES["£"]), "¢": ("$", _WITH_CENTS),
    "gr": ("", _CODES["zł"]), "øre": ("", _CODES["kr"]), "öre": ("", _CODES["kr"]),
    **dict.fromkeys(_CENTS.split(), ("", _WITH_CENTS)),
}  # fmt: skip

DECIMAL_COMMA = frozenset(
    ("SEK", "NOK", "DKK", "ISK", "PLN", "CZK", "HUF", "RON", "MDL", "BRL", "RUB", "UAH", "TRY",
     "IDR", "VND")
)  # fmt: skip
# A comma in these is a thousands mark, wherever the sign stands before the number.
DECIMAL_POINT = frozenset(("GBP", "USD", "JPY", "CNY", "KRW", "INR", "PHP", "THB"))
NO_DECIMALS = frozenset(("JPY", "KRW", "HUF", "IDR", "VND"))


@dataclass(frozen=True)
class Currency:
    """What a sign says.

    Attributes:
        codes: The currencies that it may mean: `$` may mean many.
        is_hundredth: Whether it counts pence or cents.
        whole_sign: For a hundredth, the sign of the whole, if that is sure.
    """

    codes: frozenset[str]
    is_hundredth: bool = False
    whole_sign: str = ""


def find_currency(sign: str) -> Currency | None:
    """Return what a sign, a word or an ISO code stands for, or None if it is none of these."""
    word = sign.casefold().removesuffix(".")
    if word in _HUNDREDTHS:
        whole_sign, codes = _HUNDREDTHS[word]
        return Currency(codes, True, whole_sign)
    if word in _CODES:
        return Currency(_CODES[word])
    is_code = len(sign) == 3 and sign.isascii() and sign.isalpha() and sign.isupper()
    is_sign = len(sign) == 1 and unicodedata.category(sign) == "Sc"
    if is_code or is_sign or sign.upper() in _KNOWN_CODES:
        return Currency(frozenset([word.upper()]))
    return None
