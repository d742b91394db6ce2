import type { Fault } from '../fault.ts';
import { defineFault } from '../scaffold.ts';

export const PYTHON_FAULTS: Fault[] = [
  defineFault('held-out', 'python', {
    name: 'missing-colon',
    files: {
      'parcels.py': `
def postage(grams):
    """The price in cents."""
    if grams <= 0:
        raise ValueError("a parcel must weigh something")
    if grams <= 100:
        return 150
    elif grams <= 2000
        return 480
    else:
        return 990
`,
      'test_parcels.py': `
import unittest

from parcels import postage


class PostageTest(unittest.TestCase):
    def test_letter(self):
        self.assertEqual(postage(20), 150)

    def test_heavy_parcel(self):
        self.assertEqual(postage(5000), 990)
`,
    },
    hiddenTest: `
from parcels import postage

assert [postage(grams) for grams in (100, 101, 2000, 2001)] == [150, 480, 480, 990]
`,
    fix: { file: 'parcels.py', from: '<= 2000', to: '<= 2000:' },
  }),

  defineFault('held-out', 'python', {
    name: 'unmatched-line',
    files: {
      'logs.py': `
import re

ENTRY = re.compile(r"\\[(\\w+)\\] ")


def count_levels(lines):
    """Counts entries by level. An entry may run over several lines."""
    counts = {}
    for line in lines:
        level = ENTRY.match(line).group(1)
        counts[level] = counts.get(level, 0) + 1
    return counts
`,
      'test_logs.py': `
import unittest

from logs import count_levels


class LogsTest(unittest.TestCase):
    def test_counts(self):
        self.assertEqual(count_levels(["[INFO] up", "[INFO] ready"]), {"INFO": 2})

    def test_long_entry(self):
        counts = count_levels(["[ERROR] failed", "  in main"])
        self.assertEqual(counts["ERROR"], 1)
`,
    },
    hiddenTest: `
from logs import count_levels

assert count_levels(["[WARN] slow", "took 3 s", "", "[INFO] done", "[WARN] full"]) == {"WARN": 2, "INFO": 1}
`,
    fix: {
      file: 'logs.py',
      from: 'level = ENTRY.match(line).group(1)',
      to: 'entry = ENTRY.match(line)\n        if not entry:\n            continue\n        level = entry.group(1)',
    },
  }),

  defineFault('held-out', 'python', {
    name: 'renamed-keyword',
    files: {
      'money.py': `
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}


def format_amount(cents, *, currency_code="USD"):
    whole, rest = divmod(cents, 100)
    return f"{SYMBOLS[currency_code]}{whole}.{rest:02d}"


def with_tax(cents, percent):
    return round(cents * (100 + percent) / 100)
`,
      'receipt.py': `
from money import format_amount, with_tax


def total_line(order):
    net = sum(order["prices"])
    gross = with_tax(net, order["tax_percent"])
    amount = format_amount(
        gross,
        currency=order["currency"],
    )
    return f"Total: {amount}"
`,
      'test_receipt.py': `
import unittest

from receipt import total_line


class ReceiptTest(unittest.TestCase):
    def test_total(self):
        order = {"prices": [400, 600], "tax_percent": 5, "currency": "USD"}
        line = total_line(order)
        self.assertEqual(line, "Total: $10.50")
`,
    },
    hiddenTest: `
from receipt import total_line

assert total_line({"prices": [250], "tax_percent": 20, "currency": "EUR"}) == "Total: €3.00"
`,
    fix: { file: 'receipt.py', from: 'currency=', to: 'currency_code=' },
  }),

  defineFault('held-out', 'python', {
    name: 'days-dropped',
    files: {
      'parking.py': `
import math

FREE_MINUTES = 15
CENTS_PER_HOUR = 200


def fee(arrived, left):
    """Short stays are free. Otherwise every hour begun is charged."""
    minutes = (left - arrived).seconds / 60
    if minutes <= FREE_MINUTES:
        return 0
    return math.ceil(minutes / 60) * CENTS_PER_HOUR
`,
      'test_parking.py': `
import unittest
from datetime import datetime

from parking import fee


class FeeTest(unittest.TestCase):
    def test_morning(self):
        self.assertEqual(fee(datetime(2024, 5, 1, 9), datetime(2024, 5, 1, 10, 30)), 400)

    def test_overnight(self):
        self.assertEqual(fee(datetime(2024, 5, 1, 9), datetime(2024, 5, 2, 11)), 5200)
`,
    },
    hiddenTest: `
from datetime import datetime, timedelta

from parking import fee

start = datetime(2023, 1, 31, 23)
assert [fee(start, start + timedelta(minutes=stay)) for stay in (15, 16, 120, 4325)] == [0, 200, 400, 14600]
`,
    fix: { file: 'parking.py', from: '.seconds', to: '.total_seconds()' },
  }),
];
