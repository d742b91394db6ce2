import type { Fault } from '../fault.ts';
import { defineFault } from '../scaffold.ts';

export const RUST_FAULTS: Fault[] = [
  defineFault('held-out', 'rust', {
    name: 'misspelt-method',
    files: {
      'src/lib.rs': `
mod line;

/// The value of a key in the text of a settings file.
pub fn setting<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines()
        .filter_map(line::parse)
        .filter(|(name, _)| *name == key)
        .map(|(_, value)| value)
        .last()
}
`,
      'src/line.rs': `
const COMMENT: char = '#';

pub fn parse(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    if line.start_with(COMMENT) {
        return None;
    }
    let (name, value) = line.split_once('=')?;
    Some((name.trim(), value.trim()))
}
`,
    },
    hiddenTest: `
#[test]
fn skips_comments() {
    let text = "colour = #fff\\n#size = 3";
    assert_eq!(app::setting(text, "colour"), Some("#fff"));
    assert_eq!(app::setting(text, "#size"), None);
}
`,
    fix: { file: 'src/line.rs', from: 'start_with', to: 'starts_with' },
  }),

  defineFault('held-out', 'rust', {
    name: 'used-after-move',
    files: {
      'src/lib.rs': `
mod address;

/// The addresses that can be written to, and how many were rejected.
pub fn recipients(entered: Vec<String>) -> (Vec<String>, usize) {
    let mut accepted = Vec::new();
    for entry in entered {
        if address::is_valid(&entry) {
            accepted.push(entry);
        }
    }
    let rejected = entered.len() - accepted.len();
    (accepted, rejected)
}
`,
      'src/address.rs': `
const LONGEST: usize = 254;

pub fn is_valid(address: &str) -> bool {
    if address.len() > LONGEST {
        return false;
    }
    match address.split_once('@') {
        Some((user, host)) => !user.is_empty() && host.contains('.'),
        None => false,
    }
}
`,
    },
    hiddenTest: `
#[test]
fn counts_the_rejected() {
    let (accepted, rejected) = app::recipients(vec!["x".into(), "a@example.org".into(), "@y".into()]);
    assert_eq!(accepted, ["a@example.org"]);
    assert_eq!(rejected, 2);
}
`,
    fix: { file: 'src/lib.rs', from: 'for entry in entered {', to: 'for entry in entered.clone() {' },
  }),

  defineFault('held-out', 'rust', {
    name: 'added-variant',
    files: {
      'src/lib.rs': `
mod entry;

pub use entry::Entry;

pub fn balance(entries: &[Entry]) -> i64 {
    let mut cents = 0;
    for entry in entries {
        match entry {
            Entry::Deposit(amount) => cents += amount,
            Entry::Withdrawal(amount) => cents -= amount,
        }
    }
    cents
}
`,
      'src/entry.rs': `
/// A line of a bank statement. Amounts are positive, in cents.
#[derive(Debug, Clone, PartialEq)]
pub enum Entry {
    /// Paid in by the holder.
    Deposit(i64),
    /// Taken out by the holder.
    Withdrawal(i64),
    /// Charged to the account by the bank.
    Fee(i64),
}
`,
    },
    hiddenTest: `
use app::Entry::{Deposit, Fee, Withdrawal};

#[test]
fn fees_lower_the_balance() {
    assert_eq!(app::balance(&[Deposit(1000), Fee(35), Withdrawal(200)]), 765);
}
`,
    fix: {
      file: 'src/lib.rs',
      from: 'Entry::Withdrawal(amount)',
      to: 'Entry::Withdrawal(amount) | Entry::Fee(amount)',
    },
  }),

  defineFault('held-out', 'rust', {
    name: 'range-end',
    files: {
      'src/lib.rs': `
/// Expands a selection such as "1,4-6" into the pages to print.
pub fn pages(selection: &str) -> Option<Vec<u32>> {
    let mut pages = Vec::new();
    for part in selection.split(',') {
        match part.split_once('-') {
            Some((first, last)) => {
                let first: u32 = first.parse().ok()?;
                let last: u32 = last.parse().ok()?;
                pages.extend(first..last);
            }
            None => pages.push(part.parse().ok()?),
        }
    }
    Some(pages)
}
`,
      'tests/pages.rs': `
use app::pages;

#[test]
fn single_pages() {
    assert_eq!(pages("2,7"), Some(vec![2, 7]));
}

#[test]
fn mixed_selection() {
    assert_eq!(pages("1,4-6"), Some(vec![1, 4, 5, 6]));
}
`,
    },
    hiddenTest: `
#[test]
fn includes_both_ends() {
    assert_eq!(app::pages("3-3,9-10,12"), Some(vec![3, 9, 10, 12]));
    assert_eq!(app::pages("1-x"), None);
}
`,
    fix: { file: 'src/lib.rs', from: 'first..last', to: 'first..=last' },
  }),
];
