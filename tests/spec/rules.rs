//! The rule tables of `admission.md`. People write the id and the rule; the catalogue gives the status and the codes.

use std::collections::BTreeSet;

use lurgrt::{Code, Severity};

use crate::support;
use crate::tables::table;

/// Rules that depend on the scene, which no check of a package can report.
const UNCHECKED: [&str; 3] = ["T6", "T7", "T8"];

/// The id, the rule and the status of each row.
fn rows(block: &str) -> impl Iterator<Item = [&str; 3]> {
    block.lines().filter(|line| line.starts_with('|')).skip(2).map(|line| {
        let mut cells = line.split('|').skip(1).map(str::trim);
        std::array::from_fn(|_| cells.next().unwrap())
    })
}

pub fn refreshed(block: &str) -> String {
    let rows = rows(block).map(|[id, rule, written_status]| {
        let codes: Vec<_> = Code::all().filter(|code| code.rules().contains(&id)).collect();
        let Some(first) = codes.first() else { return [id, rule, written_status, "not checked"].map(String::from) };
        assert!(codes.iter().all(|code| code.status() == first.status()), "the codes of {id} differ in status");
        let show = |code: &Code| match code.severity() {
            Severity::Error => format!("`{code}`"),
            severity => format!("`{code}` ({severity})"),
        };
        let codes = codes.iter().map(show).collect::<Vec<_>>().join(", ");
        [id.into(), rule.into(), first.status().unwrap().to_string(), codes]
    });
    table(["Id", "Must hold", "Status", "Codes"], rows)
}

#[test]
fn the_page_has_each_rule_of_the_catalogue_and_of_the_corpus_once() {
    let page = crate::read("admission.md");
    let blocks = page.split("<!-- generated: rules -->").skip(1).map(|rest| rest.split_once("<!-- end").unwrap().0);
    let mut written: Vec<_> = blocks.flat_map(rows).map(|[id, ..]| id).collect();
    written.sort_unstable();
    let known: BTreeSet<_> = Code::all().flat_map(|code| code.rules().iter().copied()).chain(UNCHECKED).collect();
    assert_eq!(written, Vec::from_iter(known));

    for row in support::rows("conformance/cases.tsv") {
        assert!(row[4] == "-" || written.contains(&&*row[4]), "{}", row[4]);
    }
}
