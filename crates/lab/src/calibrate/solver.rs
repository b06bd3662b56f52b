//! Non-negative least squares over sparse equations, by Lawson and Hanson's active sets.

/// Makes causes that are only ever charged together share their time evenly.
const RIDGE: f64 = 1e-8;
/// A gain below this, relative to a cause's weight, is rounding error.
const NEGLIGIBLE: f64 = 1e-7;

/// `AᵀWA`, and `AᵀWb` for several right-hand sides.
pub(super) struct NormalEquations {
    /// The lower triangle, by rows.
    gram: Vec<Vec<f64>>,
    sides: Vec<Vec<f64>>,
}

impl NormalEquations {
    pub(super) fn new(unknowns: usize, sides: usize) -> Self {
        Self {
            gram: (1..=unknowns).map(|length| vec![0.0; length]).collect(),
            sides: vec![vec![0.0; unknowns]; sides],
        }
    }

    /// Adds an equation, whose terms are in the order of their unknowns.
    pub(super) fn add(&mut self, terms: &[(usize, f64)], values: &[f64], weight: f64) {
        for (index, &(row, factor)) in terms.iter().enumerate() {
            for &(column, other) in &terms[..=index] {
                self.gram[row][column] += weight * factor * other;
            }
            for (side, value) in self.sides.iter_mut().zip(values) {
                side[row] += weight * factor * value;
            }
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        let sums = self.gram.iter_mut().chain(&mut self.sides).flatten();
        sums.zip(other.gram.iter().chain(&other.sides).flatten())
            .for_each(|(sum, term)| *sum += term);
        self
    }

    /// A solution for each right-hand side.
    pub(super) fn solve(&self) -> Vec<Vec<f64>> {
        self.sides.iter().map(|side| self.solve_side(side)).collect()
    }

    fn at(&self, row: usize, column: usize) -> f64 {
        self.gram[row.max(column)][row.min(column)] * if row == column { 1.0 + RIDGE } else { 1.0 }
    }

    fn solve_side(&self, side: &[f64]) -> Vec<f64> {
        let used = || (0..side.len()).filter(|&unknown| self.at(unknown, unknown) > 0.0);
        let mut free: Vec<usize> = used().collect();
        let mut solution = vec![0.0; side.len()];
        for _ in 0..side.len() {
            self.descend(side, &mut free, &mut solution);
            let gain = |&row: &usize| {
                let fitted: f64 =
                    free.iter().map(|&column| self.at(row, column) * solution[column]).sum();
                (side[row] - fitted) / self.at(row, row)
            };
            let held =
                used().filter(|unknown| !free.contains(unknown) && gain(unknown) > NEGLIGIBLE);
            let Some(best) = held.max_by(|a, b| gain(a).total_cmp(&gain(b))) else { break };
            free.push(best);
        }
        solution
    }

    /// Moves to the best solution in the free unknowns, holding at zero each that would pass it.
    fn descend(&self, side: &[f64], free: &mut Vec<usize>, solution: &mut [f64]) {
        loop {
            let goal = self.solve_freely(side, free);
            let reach =
                |(&unknown, &goal): (&usize, &f64)| solution[unknown] / (solution[unknown] - goal);
            let step = free
                .iter()
                .zip(&goal)
                .filter(|(_, goal)| **goal < 0.0)
                .map(reach)
                .fold(1.0, f64::min);
            for (&unknown, goal) in free.iter().zip(&goal) {
                solution[unknown] =
                    (solution[unknown] + step * (goal - solution[unknown])).max(0.0);
            }
            if step >= 1.0 {
                return;
            }
            let mut goals = goal.iter();
            free.retain(|&unknown| {
                goals.next().is_some_and(|&goal| goal >= 0.0) || solution[unknown] > NEGLIGIBLE
            });
        }
    }

    /// The unconstrained solution in some of the unknowns, by Cholesky's factors.
    fn solve_freely(&self, side: &[f64], free: &[usize]) -> Vec<f64> {
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut lower: Vec<Vec<f64>> = Vec::with_capacity(free.len());
        let mut values = Vec::with_capacity(free.len());
        for &unknown in free {
            let mut row = Vec::with_capacity(lower.len() + 1);
            for (above, &other) in lower.iter().zip(free) {
                row.push((self.at(unknown, other) - dot(&row, above)) / above[row.len()]);
            }
            let diagonal = self.at(unknown, unknown);
            let pivot = (diagonal - dot(&row, &row)).max(diagonal * RIDGE).sqrt();
            values.push((side[unknown] - dot(&row, &values)) / pivot);
            row.push(pivot);
            lower.push(row);
        }
        for (index, row) in lower.iter().enumerate().rev() {
            values[index] /= row[index];
            for earlier in 0..index {
                values[earlier] -= row[earlier] * values[index];
            }
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(equations: &[(&[(usize, f64)], f64)]) -> Vec<f64> {
        let mut normal = NormalEquations::new(3, 1);
        equations.iter().for_each(|(terms, value)| normal.add(terms, &[*value], 1.0));
        normal.solve()[0].iter().map(|value| (value * 1000.0).round() / 1000.0).collect()
    }

    #[test]
    fn an_exact_system_is_solved_and_an_unused_unknown_left_at_zero() {
        assert_eq!(
            solve(&[(&[(0, 1.0), (2, 2.0)], 13.0), (&[(0, 2.0), (2, 1.0)], 11.0)]),
            [3.0, 0.0, 5.0]
        );
    }

    #[test]
    fn no_cost_is_negative() {
        assert_eq!(solve(&[(&[(0, 1.0)], 10.0), (&[(0, 1.0), (1, 1.0)], 6.0)]), [8.0, 0.0, 0.0]);
    }

    #[test]
    fn inseparable_causes_share_their_time() {
        assert_eq!(solve(&[(&[(0, 1.0), (1, 1.0)], 10.0)]), [5.0, 5.0, 0.0]);
    }
}
