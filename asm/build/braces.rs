//! Makes a family of lines out of one.
//!
//! `{a,b}` lists choices, `{0..3}` and `{0..6..2}` count. Groups of the same length vary together; groups of
//! different lengths multiply.

use crate::Line;

pub fn expand(line: &Line) -> Vec<Line> {
    let mut groups: Vec<Vec<String>> = Vec::new();
    let mut rest = line.text.as_str();
    while let Some((before, after)) = rest.split_once('{') {
        let (inside, after) = after.split_once('}').unwrap_or_else(|| line.fail("`{` without `}`"));
        groups.push(vec![before.to_owned()]);
        groups.push(inside.split(',').flat_map(|choice| count(line, choice.trim())).collect());
        rest = after;
    }
    groups.push(vec![rest.to_owned()]);

    let mut lengths: Vec<usize> = groups.iter().map(Vec::len).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let member = |number: usize| {
        let choose = |group: &Vec<String>| {
            let stride: usize = lengths.iter().filter(|&&length| length > group.len()).product();
            group[number / stride % group.len()].clone()
        };
        Line { place: line.place.clone(), text: groups.iter().map(choose).collect() }
    };
    (0..lengths.iter().product()).map(member).collect()
}

fn count(line: &Line, choice: &str) -> Vec<String> {
    let bounds: Option<Vec<i64>> = choice.split("..").map(|bound| bound.parse().ok()).collect();
    let (first, last, step) = match bounds.as_deref() {
        Some(&[first, last]) => (first, last, 1),
        Some(&[first, last, step]) if step > 0 => (first, last, step),
        Some([_, _, ..]) => line.fail("a count is `first..last` or `first..last..step`"),
        _ => return vec![choice.to_owned()],
    };
    (first..=last).step_by(step as usize).map(|number| number.to_string()).collect()
}
