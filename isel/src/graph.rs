//! Orders and dominators of a control-flow graph whose nodes are numbered from 0, the entry.
//!
//! Dominators come from the Semi-NCA algorithm (Georgiadis, "Linear-Time Algorithms for Dominators and Related
//! Problems", 2005). Nothing here recurses, so the depth of the graph does not matter.

const NONE: u32 = u32::MAX;

/// The dominator tree and reverse postorder of the nodes that the entry reaches.
#[derive(Default)]
pub struct Dominators {
    reverse_postorder: Vec<u32>,
    immediate: Vec<u32>,
    /// Each node's first number and size in a preorder walk of the dominator tree.
    subtrees: Vec<(u32, u32)>,
}

impl Dominators {
    /// Analyzes a graph of `count` nodes, of which there must be at least one.
    pub fn compute<I: Iterator<Item = u32>>(count: usize, successors: impl Fn(u32) -> I) -> Dominators {
        let Search { preorder, parents, mut postorder, edges } = Search::run(count, successors);
        let tree = semi_nca(&parents, &edges);

        let mut sizes = vec![1; tree.len()];
        for number in (1..tree.len()).rev() {
            sizes[tree[number] as usize] += sizes[number];
        }
        let mut immediate = vec![NONE; count];
        let mut subtrees = vec![(NONE, 0); count];
        let mut next_free = vec![1; tree.len()];
        subtrees[0] = (0, sizes[0]);
        for number in 1..tree.len() {
            let (node, parent) = (preorder[number] as usize, tree[number] as usize);
            let first = next_free[parent];
            next_free[parent] += sizes[number];
            next_free[number] = first + 1;
            subtrees[node] = (first, sizes[number]);
            immediate[node] = preorder[parent];
        }
        postorder.reverse();
        Dominators { reverse_postorder: postorder, immediate, subtrees }
    }

    /// The reachable nodes, each after all of its dominators.
    pub fn reverse_postorder(&self) -> &[u32] {
        &self.reverse_postorder
    }

    /// Whether a path leads from the entry to `node`.
    pub fn is_reachable(&self, node: u32) -> bool {
        self.subtrees[node as usize].1 != 0
    }

    /// The parent of `node` in the dominator tree; the entry and unreachable nodes have none.
    pub fn immediate(&self, node: u32) -> Option<u32> {
        Some(self.immediate[node as usize]).filter(|&parent| parent != NONE)
    }

    /// Whether every path from the entry to the reachable node `lower` passes `upper`. A node dominates itself.
    pub fn dominates(&self, upper: u32, lower: u32) -> bool {
        let (first, size) = self.subtrees[upper as usize];
        self.subtrees[lower as usize].0.wrapping_sub(first) < size
    }
}

/// A depth-first search. `parents` and `edges` name nodes by their places in `preorder`.
struct Search {
    preorder: Vec<u32>,
    postorder: Vec<u32>,
    parents: Vec<u32>,
    edges: Vec<(u32, u32)>,
}

impl Search {
    fn run<I: Iterator<Item = u32>>(count: usize, successors: impl Fn(u32) -> I) -> Search {
        let mut search = Search {
            preorder: Vec::with_capacity(count),
            postorder: Vec::with_capacity(count),
            parents: Vec::with_capacity(count),
            edges: Vec::with_capacity(2 * count),
        };
        let mut numbers = vec![NONE; count];
        let mut stack = vec![(0, successors(0))];
        numbers[0] = 0;
        search.preorder.push(0);
        search.parents.push(0);
        while let Some((from, remaining)) = stack.last_mut() {
            let from = *from;
            let Some(node) = remaining.next() else {
                search.postorder.push(search.preorder[from as usize]);
                stack.pop();
                continue;
            };
            let number = &mut numbers[node as usize];
            if *number == NONE {
                *number = search.preorder.len() as u32;
                search.preorder.push(node);
                search.parents.push(from);
                stack.push((*number, successors(node)));
            }
            search.edges.push((from, *number));
        }
        search
    }
}

/// The immediate dominator of each node of a depth-first tree.
fn semi_nca(parents: &[u32], edges: &[(u32, u32)]) -> Vec<u32> {
    let count = parents.len();
    let mut last_edge = vec![NONE; count];
    let earlier_edge: Vec<u32> =
        (0..).zip(edges).map(|(edge, &(_, to))| std::mem::replace(&mut last_edge[to as usize], edge)).collect();

    let mut semi: Vec<u32> = (0..count as u32).collect();
    let mut lowest = semi.clone();
    let mut ancestors = parents.to_vec();
    let mut path = Vec::new();
    for node in (1..count).rev() {
        let mut edge = last_edge[node];
        while edge != NONE {
            let from = edges[edge as usize].0 as usize;
            let mut top = from;
            while ancestors[top] as usize > node {
                path.push(top);
                top = ancestors[top] as usize;
            }
            while let Some(below) = path.pop() {
                lowest[below] = lowest[below].min(lowest[top]);
                ancestors[below] = ancestors[top];
                top = below;
            }
            semi[node] = semi[node].min(lowest[from]);
            edge = earlier_edge[edge as usize];
        }
        lowest[node] = semi[node];
    }

    // Skew-binary jump pointers (Myers, 1983) keep the climb logarithmic when many nodes hang off one long chain.
    let mut tree = parents.to_vec();
    let mut jumps = vec![(0u32, 0u32); count];
    for node in 1..count {
        let mut parent = parents[node];
        while parent > semi[node] {
            let jump = jumps[parent as usize].0;
            parent = if jump > semi[node] { jump } else { tree[parent as usize] };
        }
        tree[node] = parent;
        let (first, first_length) = jumps[parent as usize];
        let (second, second_length) = jumps[first as usize];
        jumps[node] = if first_length == second_length { (second, 2 * first_length + 1) } else { (parent, 1) };
    }
    tree
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reached(graph: &[Vec<u32>], without: Option<u32>) -> Vec<bool> {
        let mut seen = vec![false; graph.len()];
        let mut work = vec![0];
        while let Some(node) = work.pop() {
            if Some(node) != without && !std::mem::replace(&mut seen[node as usize], true) {
                work.extend(&graph[node as usize]);
            }
        }
        seen
    }

    #[test]
    fn agrees_with_the_definition_on_random_graphs() {
        let mut state = 1u32;
        let mut below = |limit: u32| {
            state = state.wrapping_mul(1664525).wrapping_add(1013904223);
            (state >> 16) % limit
        };
        for _ in 0..500 {
            let count = 1 + below(24);
            let graph: Vec<Vec<u32>> = (0..count).map(|_| (0..=below(2)).map(|_| below(count)).collect()).collect();
            let dominators = Dominators::compute(graph.len(), |node| graph[node as usize].iter().copied());
            let reachable = reached(&graph, None);
            for upper in 0..count {
                assert_eq!(dominators.is_reachable(upper), reachable[upper as usize]);
                let still_reached = reached(&graph, Some(upper));
                for lower in (0..count).filter(|&lower| reachable[lower as usize]) {
                    assert_eq!(dominators.dominates(upper, lower), !still_reached[lower as usize], "{graph:?}");
                }
            }
        }
    }
}
