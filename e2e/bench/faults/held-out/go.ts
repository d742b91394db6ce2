import type { Fault } from '../fault.ts';
import { defineFault } from '../scaffold.ts';

export const GO_FAULTS: Fault[] = [
  defineFault('held-out', 'go', {
    name: 'missing-import',
    files: {
      'tags/list.go': `
package tags

// List returns the distinct tags of a line in alphabetical order.
func List(line string) []string {
	var names []string
	for name := range parse(line) {
		names = append(names, name)
	}
	sort.Strings(names)
	return names
}
`,
      'tags/parse.go': `
package tags

import "strings"

func parse(line string) map[string]bool {
	seen := map[string]bool{}
	for _, word := range strings.Fields(line) {
		seen[strings.ToLower(word)] = true
	}
	return seen
}
`,
    },
    hiddenTest: `
package hidden

import (
	"app/tags"
	"strings"
	"testing"
)

func TestList(t *testing.T) {
	if got := strings.Join(tags.List("k c J a h e C b g i d f"), ""); got != "abcdefghijk" {
		t.Error(got)
	}
}
`,
    fix: { file: 'tags/list.go', from: 'package tags\n', to: 'package tags\n\nimport "sort"\n' },
  }),

  defineFault('held-out', 'go', {
    name: 'integer-for-float',
    files: {
      'cache/stats.go': `
package cache

type Stats struct {
	Hits   int
	Misses int
}

func (s Stats) Lookups() int {
	return s.Hits + s.Misses
}
`,
      'cache/rate.go': `
package cache

// HitRate is the share of lookups that were served from the cache, from 0 to 1.
func HitRate(s Stats) float64 {
	lookups := s.Lookups()
	if lookups == 0 {
		return 0
	}
	return s.Hits / lookups
}
`,
    },
    hiddenTest: `
package hidden

import (
	"app/cache"
	"testing"
)

func TestHitRate(t *testing.T) {
	if got := cache.HitRate(cache.Stats{Hits: 3, Misses: 1}); got != 0.75 {
		t.Error(got)
	}
	if got := cache.HitRate(cache.Stats{}); got != 0 {
		t.Error(got)
	}
}
`,
    fix: { file: 'cache/rate.go', from: 's.Hits / lookups', to: 'float64(s.Hits) / float64(lookups)' },
  }),

  defineFault('held-out', 'go', {
    name: 'added-parameter',
    files: {
      'notice/shorten.go': `
package notice

// shorten cuts text to limit characters and marks the cut.
func shorten(text string, limit int) string {
	letters := []rune(text)
	if len(letters) <= limit {
		return text
	}
	return string(letters[:limit]) + "..."
}
`,
      'notice/preview.go': `
package notice

type Layout struct {
	TitleWidth int
	BodyWidth  int
}

func Preview(title, body string, layout Layout) string {
	heading := shorten(title, layout.TitleWidth)
	return heading + ": " + shorten(body)
}
`,
    },
    hiddenTest: `
package hidden

import (
	"app/notice"
	"testing"
)

func TestPreview(t *testing.T) {
	got := notice.Preview("Reminder", "Meeting at noon", notice.Layout{TitleWidth: 3, BodyWidth: 7})
	if got != "Rem...: Meeting..." {
		t.Error(got)
	}
}
`,
    fix: { file: 'notice/preview.go', from: 'shorten(body)', to: 'shorten(body, layout.BodyWidth)' },
  }),

  defineFault('held-out', 'go', {
    name: 'changed-copy',
    files: {
      'shop/sale.go': `
package shop

type Product struct {
	Aisle string
	Cents int
}

// Discount lowers the prices in one aisle, in place.
func Discount(products []Product, aisle string, percent int) {
	for _, product := range products {
		if product.Aisle == aisle {
			product.Cents -= product.Cents * percent / 100
		}
	}
}
`,
      'shop/sale_test.go': `
package shop

import "testing"

func TestDiscount(t *testing.T) {
	products := []Product{{Aisle: "toys", Cents: 1000}}
	Discount(products, "toys", 10)
	if got := products[0].Cents; got != 900 {
		t.Errorf("price = %d, want 900", got)
	}
}
`,
    },
    hiddenTest: `
package hidden

import (
	"app/shop"
	"testing"
)

func TestDiscount(t *testing.T) {
	all := []shop.Product{{Aisle: "tea", Cents: 400}, {Aisle: "jam", Cents: 300}, {Aisle: "tea", Cents: 80}}
	shop.Discount(all, "tea", 25)
	if all[0].Cents != 300 || all[1].Cents != 300 || all[2].Cents != 60 {
		t.Error(all)
	}
}
`,
    fix: {
      file: 'shop/sale.go',
      from: 'for _, product := range products {',
      to: 'for i := range products {\n\t\tproduct := &products[i]',
    },
  }),
];
