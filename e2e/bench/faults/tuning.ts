import type { Fault } from './fault.ts';
import { defineFault } from './scaffold.ts';

export const TUNING_FAULTS: Fault[] = [
  defineFault('tuning', 'typescript', {
    name: 'misspelt-property',
    files: {
      'src/cart.ts': `
export interface Line {
  sku: string;
  unitCents: number;
  quantity: number;
}

export function addLine(lines: Line[], added: Line): Line[] {
  if (!lines.some((line) => line.sku === added.sku)) return [...lines, added];
  return lines.map((line) => (line.sku === added.sku ? { ...line, quantity: line.quantity + added.quantity } : line));
}
`,
      'src/checkout.ts': `
import type { Line } from './cart.ts';

const FREE_SHIPPING_FROM = 5000;
const SHIPPING = 499;

function subtotal(lines: Line[]): number {
  return lines.reduce((sum, line) => sum + line.unitCents * line.quantiy, 0);
}

export function total(lines: Line[]): number {
  const goods = subtotal(lines);
  return goods >= FREE_SHIPPING_FROM ? goods : goods + SHIPPING;
}
`,
    },
    hiddenTest: `
import assert from 'node:assert/strict';
import { addLine } from './src/cart.ts';
import { total } from './src/checkout.ts';

const pens = { sku: 'pen', unitCents: 1000, quantity: 3 };
assert.equal(total([pens]), 3499);
assert.equal(total(addLine([pens], pens)), 6000);
`,
    fix: { file: 'src/checkout.ts', from: 'quantiy', to: 'quantity' },
  }),

  defineFault('tuning', 'typescript', {
    name: 'string-for-number',
    files: {
      'src/config.ts': `
export interface Config {
  host: string;
  port: number;
  workers: number;
}

export function readConfig(env: Record<string, string | undefined>): Config {
  return {
    host: env.HOST ?? 'localhost',
    port: env.PORT ?? 8080,
    workers: Number(env.WORKERS ?? 1),
  };
}
`,
      'src/cluster.ts': `
import type { Config } from './config.ts';

/** Workers listen on consecutive ports. */
export function workerAddresses(config: Config): string[] {
  const addresses: string[] = [];
  for (let index = 0; index < config.workers; index++) {
    addresses.push([config.host, config.port + index].join(':'));
  }
  return addresses;
}
`,
    },
    hiddenTest: `
import assert from 'node:assert/strict';
import { workerAddresses } from './src/cluster.ts';
import { readConfig } from './src/config.ts';

assert.deepEqual(workerAddresses(readConfig({})), ['localhost:8080']);
assert.deepEqual(workerAddresses(readConfig({ PORT: '3000', WORKERS: '2' })), ['localhost:3000', 'localhost:3001']);
`,
    fix: { file: 'src/config.ts', from: 'env.PORT ?? 8080', to: 'Number(env.PORT ?? 8080)' },
  }),

  defineFault('tuning', 'python', {
    name: 'missing-import',
    files: {
      'words.py': `
import re

STOP_WORDS = {"a", "an", "and", "of", "the"}


def words(text):
    found = re.findall(r"[a-z']+", text.lower())
    return [word for word in found if word not in STOP_WORDS]


def most_common(text, limit):
    counts = Counter(words(text))
    return [word for word, _ in counts.most_common(limit)]
`,
      'test_words.py': `
import unittest

from words import most_common, words


class WordsTest(unittest.TestCase):
    def test_drops_stop_words(self):
        self.assertEqual(words("The end of a day"), ["end", "day"])

    def test_most_common(self):
        self.assertEqual(most_common("tea, milk and tea", 1), ["tea"])
`,
    },
    hiddenTest: `
from words import most_common

assert most_common("red blue Blue the the the the green green green", 2) == ["green", "blue"]
assert most_common("", 3) == []
`,
    fix: { file: 'words.py', from: 'import re\n', to: 'import re\nfrom collections import Counter\n' },
  }),

  defineFault('tuning', 'python', {
    name: 'last-page-lost',
    files: {
      'paging.py': `
def page_count(total, per_page):
    if per_page <= 0:
        raise ValueError("per_page must be positive")
    return total // per_page


def page(items, number, per_page):
    """Pages are numbered from 1."""
    start = (number - 1) * per_page
    return items[start:start + per_page]
`,
      'export.py': `
from paging import page, page_count


def export_pages(rows, per_page):
    """Returns the text of each page, a row to a line."""
    pages = []
    for number in range(1, page_count(len(rows), per_page) + 1):
        lines = page(rows, number, per_page)
        pages.append("\\n".join(lines))
    return pages
`,
      'test_export.py': `
import unittest

from export import export_pages


class ExportTest(unittest.TestCase):
    def test_one_page(self):
        self.assertEqual(export_pages(["a", "b"], 2), ["a\\nb"])

    def test_several_pages(self):
        self.assertEqual(export_pages(["a", "b", "c"], 2), ["a\\nb", "c"])
`,
    },
    hiddenTest: `
from export import export_pages

assert export_pages([], 3) == []
assert export_pages(["x"], 3) == ["x"]
assert [len(export_pages(["x"] * count, 3)) for count in (6, 7, 8, 9)] == [2, 3, 3, 3]
`,
    fix: { file: 'paging.py', from: 'total // per_page', to: '(total + per_page - 1) // per_page' },
  }),

  defineFault('tuning', 'go', {
    name: 'ignored-error',
    files: {
      'stock/item.go': `
package stock

// Item is one line of a stock list.
type Item struct {
	Name  string
	Count int
}

func (i Item) SoldOut() bool {
	return i.Count == 0
}
`,
      'stock/parse.go': `
package stock

import (
	"fmt"
	"strconv"
	"strings"
)

// Parse reads a line such as "bolts=12", and rejects a malformed one.
func Parse(line string) (Item, error) {
	name, value, found := strings.Cut(line, "=")
	if !found {
		return Item{}, fmt.Errorf("no = in %q", line)
	}
	count := strconv.Atoi(value)
	return Item{Name: name, Count: count}, nil
}
`,
    },
    hiddenTest: `
package hidden

import (
	"app/stock"
	"testing"
)

func TestParse(t *testing.T) {
	if item, err := stock.Parse("nuts=40"); err != nil || item.Name != "nuts" || item.Count != 40 {
		t.Error(item, err)
	}
	if _, err := stock.Parse("nuts=many"); err == nil {
		t.Error("accepted a count that is no number")
	}
}
`,
    fix: {
      file: 'stock/parse.go',
      from: 'count := strconv.Atoi(value)',
      to: 'count, err := strconv.Atoi(value)\n\tif err != nil {\n\t\treturn Item{}, err\n\t}',
    },
  }),

  defineFault('tuning', 'go', {
    name: 'renamed-function',
    files: {
      'text/clean.go': `
package text

import "strings"

// CollapseSpaces trims s and leaves one space between its words.
func CollapseSpaces(s string) string {
	return strings.Join(strings.Fields(s), " ")
}

func RemoveQuotes(s string) string {
	return strings.ReplaceAll(s, "'", "")
}
`,
      'post/slug.go': `
package post

import (
	"app/text"
	"strings"
)

// Slug turns a title into the last part of its address.
func Slug(title string) string {
	plain := text.SqueezeSpaces(text.RemoveQuotes(title))
	return strings.ReplaceAll(strings.ToLower(plain), " ", "-")
}
`,
    },
    hiddenTest: `
package hidden

import (
	"app/post"
	"testing"
)

func TestSlug(t *testing.T) {
	if got := post.Slug("  What's   New Today "); got != "whats-new-today" {
		t.Error(got)
	}
}
`,
    fix: { file: 'post/slug.go', from: 'SqueezeSpaces', to: 'CollapseSpaces' },
  }),

  defineFault('tuning', 'rust', {
    name: 'missing-mut',
    files: {
      'src/lib.rs': `
mod stats;

/// The usual response time, leaving out requests that never got an answer.
pub fn typical_latency(samples: &[Option<u32>]) -> Option<u32> {
    let answered: Vec<u32> = samples.iter().flatten().copied().collect();
    stats::median(&answered)
}

pub fn lost(samples: &[Option<u32>]) -> usize {
    samples.iter().filter(|sample| sample.is_none()).count()
}
`,
      'src/stats.rs': `
pub fn median(values: &[u32]) -> Option<u32> {
    if values.is_empty() {
        return None;
    }
    let sorted = values.to_vec();
    sorted.sort_unstable();
    let middle = sorted.len() / 2;
    if sorted.len() % 2 == 0 {
        Some((sorted[middle - 1] + sorted[middle]) / 2)
    } else {
        Some(sorted[middle])
    }
}
`,
    },
    hiddenTest: `
#[test]
fn takes_the_median() {
    assert_eq!(app::typical_latency(&[Some(90), Some(10), None, Some(30)]), Some(30));
    assert_eq!(app::typical_latency(&[None]), None);
}
`,
    fix: { file: 'src/stats.rs', from: 'let sorted', to: 'let mut sorted' },
  }),

  defineFault('tuning', 'rust', {
    name: 'unhandled-option',
    files: {
      'src/lib.rs': `
mod prices;

/// The total in cents, or None if the order names something that is not on the menu.
pub fn order_total(order: &[(&str, u32)]) -> Option<u32> {
    let mut total = 0;
    for &(item, count) in order {
        let price = prices::price_of(item);
        total += price * count;
    }
    Some(total)
}
`,
      'src/prices.rs': `
const MENU: [(&str, u32); 3] = [
    ("coffee", 320),
    ("tea", 250),
    ("scone", 410),
];

pub fn price_of(item: &str) -> Option<u32> {
    let entry = MENU.iter().find(|(name, _)| *name == item);
    entry.map(|(_, cents)| *cents)
}
`,
    },
    hiddenTest: `
#[test]
fn totals_known_items_only() {
    assert_eq!(app::order_total(&[("tea", 2), ("scone", 1)]), Some(910));
    assert_eq!(app::order_total(&[("tea", 2), ("soup", 1)]), None);
}
`,
    fix: { file: 'src/lib.rs', from: 'price_of(item);', to: 'price_of(item)?;' },
  }),

  defineFault('tuning', 'c', {
    name: 'missing-include',
    files: {
      'src/header.h': `
#ifndef HEADER_H
#define HEADER_H

/* Lowers the case of a header's name, in place. */
void header_normalize(char *name);

/* The text after the colon and any spaces, or NULL. */
const char *header_value(const char *line);

#endif
`,
      'src/header.c': `
#include <string.h>

#include "header.h"

void header_normalize(char *name) {
    for (; *name; name++)
        *name = (char)tolower((unsigned char)*name);
}

const char *header_value(const char *line) {
    const char *colon = strchr(line, ':');
    return colon ? colon + 1 + strspn(colon + 1, " ") : NULL;
}
`,
      'tests/header_test.c': `
#include <assert.h>
#include <string.h>

#include "header.h"

int main(void) {
    assert(strcmp(header_value("Accept: text/html"), "text/html") == 0);
    assert(header_value("Accept") == NULL);
    return 0;
}
`,
    },
    hiddenTest: `
#include <assert.h>
#include <string.h>
#include "header.h"

int main(void) {
    char name[] = "X-Retry_After2";
    header_normalize(name);
    assert(strcmp(name, "x-retry_after2") == 0);
}
`,
    fix: { file: 'src/header.c', from: '#include <string.h>', to: '#include <ctype.h>\n#include <string.h>' },
  }),

  defineFault('tuning', 'c', {
    name: 'wrong-bit-operator',
    files: {
      'src/access.h': `
#ifndef ACCESS_H
#define ACCESS_H

enum { CAN_READ = 1, CAN_WRITE = 2, CAN_SHARE = 4 };

unsigned access_grant(unsigned held, unsigned rights);
unsigned access_revoke(unsigned held, unsigned rights);
int access_allows(unsigned held, unsigned rights);

#endif
`,
      'src/access.c': `
#include "access.h"

unsigned access_grant(unsigned held, unsigned rights) {
    return held | rights;
}

unsigned access_revoke(unsigned held, unsigned rights) {
    return held & rights;
}

int access_allows(unsigned held, unsigned rights) {
    return (held & rights) == rights;
}
`,
      'tests/access_test.c': `
#include <assert.h>

#include "access.h"

int main(void) {
    unsigned held = access_grant(CAN_READ, CAN_WRITE);
    assert(access_allows(held, CAN_WRITE));
    held = access_revoke(held, CAN_WRITE);
    assert(!access_allows(held, CAN_WRITE));
    return 0;
}
`,
    },
    hiddenTest: `
#include <assert.h>
#include "access.h"

int main(void) {
    assert(access_revoke(CAN_READ | CAN_SHARE, CAN_SHARE) == CAN_READ);
    assert(access_revoke(CAN_READ, CAN_SHARE) == CAN_READ);
    assert(access_allows(CAN_READ | CAN_SHARE, CAN_SHARE) && !access_allows(CAN_READ, CAN_SHARE));
}
`,
    fix: { file: 'src/access.c', from: 'return held & rights;', to: 'return held & ~rights;' },
  }),
];
