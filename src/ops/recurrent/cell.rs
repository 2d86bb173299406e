//! One step of one sequence, and its gradient.

use std::array::from_fn;

use crate::ops::activation::sigmoid::sigmoid;

/// A step's record is a row for each tensor that training keeps. The states start at this one, with the hidden state.
pub const STATES_AT: usize = 4;

#[derive(Clone, Copy)]
pub enum Cell {
    /// Records the gates `i`, `g`, `f` and `o`, then `h`, `c` and `tanh(c)`.
    Lstm,
    /// Records the gates `r`, `z` and `n`, the state's term of `n`, and `h`.
    Gru,
}

impl Cell {
    pub fn gates(self) -> usize {
        match self {
            Cell::Lstm => 4,
            Cell::Gru => 3,
        }
    }

    pub fn states(self) -> usize {
        match self {
            Cell::Lstm => 2,
            Cell::Gru => 1,
        }
    }

    pub fn recorded(self) -> usize {
        match self {
            Cell::Lstm => 7,
            Cell::Gru => 5,
        }
    }

    /// Fills `record` from the gates' terms of the input and of the hidden state, and from the states `before`.
    /// A step that is padding keeps those states.
    pub fn advance(self, [of_input, of_state]: [&[f32]; 2], before: &[f32], is_padding: bool, record: &mut [f32]) {
        let width = before.len() / self.states();
        for unit in 0..width {
            match self {
                Cell::Lstm => {
                    let [h, c] = column(before, width, unit);
                    let sums = from_fn(|gate| of_input[gate * width + unit] + of_state[gate * width + unit]);
                    let ([i, f, g, o], new_c) = lstm_step(sums, c);
                    let c = if is_padding { c } else { new_c };
                    let squashed = c.tanh();
                    let h = if is_padding { h } else { o * squashed };
                    set_column(record, width, unit, [i, g, f, o, h, c, squashed]);
                }
                Cell::Gru => {
                    let ([xr, xz, xn], [hr, hz, hn]) = (column(of_input, width, unit), column(of_state, width, unit));
                    let (r, z) = (sigmoid(xr + hr), sigmoid(xz + hz));
                    let n = (xn + r * hn).tanh();
                    let h = if is_padding { before[unit] } else { (1.0 - z) * n + z * before[unit] };
                    set_column(record, width, unit, [r, z, n, hn, h]);
                }
            }
        }
    }

    /// From the gradient of a step's states in `slopes`, gives those of the gates' two terms. It leaves in `slopes`
    /// what reaches the states `before` by other ways than the gates.
    pub fn retreat(self, record: &[f32], before: &[f32], slopes: &mut [f32], [of_input, of_state]: [&mut [f32]; 2]) {
        let width = before.len() / self.states();
        for unit in 0..width {
            match self {
                Cell::Lstm => {
                    let [i, g, f, o, _, _, squashed] = column(record, width, unit);
                    let (gates, dc) =
                        lstm_slopes([i, f, g, o], before[width + unit], squashed, column(slopes, width, unit));
                    set_column(of_input, width, unit, gates);
                    set_column(of_state, width, unit, gates);
                    set_column(slopes, width, unit, [0.0, dc]);
                }
                Cell::Gru => {
                    let ([r, z, n, hn], dh) = (column(record, width, unit), slopes[unit]);
                    let dn = dh * (1.0 - z) * (1.0 - n * n);
                    let (dr, dz) = (dn * hn * r * (1.0 - r), dh * (before[unit] - n) * z * (1.0 - z));
                    set_column(of_input, width, unit, [dr, dz, dn]);
                    set_column(of_state, width, unit, [dr, dz, dn * r]);
                    slopes[unit] = dh * z;
                }
            }
        }
    }
}

/// The gates, in the order of the weights, and the next cell state.
pub fn lstm_step([i, f, g, o]: [f32; 4], c: f32) -> ([f32; 4], f32) {
    let (i, f, g, o) = (sigmoid(i), sigmoid(f), g.tanh(), sigmoid(o));
    ([i, f, g, o], f * c + i * g)
}

/// The gradients of the gates' sums and of the cell state `c` before the step. `squashed` is the tanh of the one after.
pub fn lstm_slopes([i, f, g, o]: [f32; 4], c: f32, squashed: f32, [dh, dc]: [f32; 2]) -> ([f32; 4], f32) {
    let dc = dc + dh * o * (1.0 - squashed * squashed);
    ([dc * g * i * (1.0 - i), dc * c * f * (1.0 - f), dc * i * (1.0 - g * g), dh * squashed * o * (1.0 - o)], dc * f)
}

/// One unit's element in each of the first `N` rows.
pub fn column<const N: usize>(rows: &[f32], width: usize, unit: usize) -> [f32; N] {
    from_fn(|row| rows[row * width + unit])
}

pub fn set_column<const N: usize>(rows: &mut [f32], width: usize, unit: usize, values: [f32; N]) {
    for (row, value) in values.into_iter().enumerate() {
        rows[row * width + unit] = value;
    }
}
