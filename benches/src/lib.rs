//! Ratios between two jobs, which is how every speed target is stated.

use std::time::Instant;

/// Prints the median, over `rounds`, of the time that `job` takes divided by that of `baseline`.
///
/// Criterion times one job after the other, so a machine whose speed drifts skews their ratio. Here
/// the two alternate.
pub fn print_time_ratio(
    label: &str,
    rounds: usize,
    mut job: impl FnMut(),
    mut baseline: impl FnMut(),
) {
    let seconds = |work: &mut dyn FnMut()| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64()
    };
    let mut ratios: Vec<f64> =
        (0..rounds).map(|_| seconds(&mut job) / seconds(&mut baseline)).collect();
    ratios.sort_by(f64::total_cmp);
    if let Some(median) = ratios.get(rounds / 2) {
        println!("{label}: {median:.2}");
    }
}
