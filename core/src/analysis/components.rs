//! The strongly connected components of a graph, such as that of blocks or of calls.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The components that `roots` lead to, each before those that lead to it, by Tarjan's algorithm.
pub fn strongly_connected_components<'a, N: Copy + Eq + Hash>(
    roots: &'a [N],
    successors: impl Fn(N) -> &'a [N],
) -> Vec<Vec<N>> {
    const DONE: usize = usize::MAX;
    let (mut components, mut open, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::<N, usize>::default());
    // Each frame has a place in `open`, the lowest place that it reaches, and the successors yet to be seen.
    let mut path = vec![(DONE, DONE, roots.iter())];
    while let Some((place, lowest, unseen)) = path.last_mut() {
        match unseen.next().map(|&node| (node, numbers.get(&node).copied())) {
            Some((_, Some(number))) => *lowest = number.min(*lowest),
            Some((node, None)) => {
                numbers.insert(node, open.len());
                path.push((open.len(), open.len(), successors(node).iter()));
                open.push(node);
            }
            None => {
                let (place, lowest) = (*place, *lowest);
                path.pop();
                let Some((_, lowest_above, _)) = path.last_mut() else { break };
                *lowest_above = lowest.min(*lowest_above);
                if lowest == place {
                    let component: Vec<N> = open.drain(place..).rev().collect();
                    numbers.extend(component.iter().map(|&node| (node, DONE)));
                    components.push(component);
                }
            }
        }
    }
    components
}
