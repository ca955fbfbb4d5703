//! Kernel ridge regression of each class against the rest.

const LANES: usize = 16;

/// For each class, a weight for each example. `classes` gives each example's class.
pub fn weights(classes: &[usize], class_count: usize, ridge: f32, kernel: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    let lower = cholesky(classes.len(), |row, column| kernel(row, column) + if row == column { ridge } else { 0.0 });
    let wanted = |class| classes.iter().map(|its| f32::from(u8::from(*its == class))).collect();
    (0..class_count).flat_map(|class| solve(&lower, wanted(class))).collect()
}

/// The rows of the lower triangular factor.
fn cholesky(size: usize, entry: impl Fn(usize, usize) -> f32) -> Vec<Vec<f32>> {
    let mut lower: Vec<Vec<f32>> = Vec::with_capacity(size);
    for index in 0..size {
        let mut row = Vec::with_capacity(index + 1);
        for (column, earlier) in lower.iter().enumerate() {
            row.push((entry(index, column) - dot(&row, &earlier[..column])) / earlier[column]);
        }
        row.push((entry(index, index) - dot(&row, &row)).max(f32::EPSILON).sqrt());
        lower.push(row);
    }
    lower
}

fn solve(lower: &[Vec<f32>], mut values: Vec<f32>) -> Vec<f32> {
    for (index, row) in lower.iter().enumerate() {
        values[index] = (values[index] - dot(&row[..index], &values[..index])) / row[index];
    }
    for (index, row) in lower.iter().enumerate().rev() {
        let solved = values[index] / row[index];
        values[index] = solved;
        values[..index].iter_mut().zip(row).for_each(|(value, factor)| *value -= factor * solved);
    }
    values
}

/// Sums in lanes, which the compiler can then run side by side.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_ridge_each_example_gets_its_own_class() {
        let classes: Vec<usize> = (0..40).map(|index| index * index % 3).collect();
        let kernel = |a: usize, b: usize| 1.0 / (1.0 + a.abs_diff(b).pow(2) as f32);
        let weights = weights(&classes, 3, 0.0, kernel);
        for (example, its) in classes.iter().enumerate() {
            let likenesses: Vec<f32> = (0..classes.len()).map(|other| kernel(example, other)).collect();
            for (class, weights) in weights.chunks(classes.len()).enumerate() {
                assert!((dot(weights, &likenesses) - f32::from(u8::from(class == *its))).abs() < 1e-4);
            }
        }
    }
}
