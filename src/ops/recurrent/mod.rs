//! Recurrent layers: LSTM, GRU and the LSTM's cell, with their gradients.

mod backward;
mod cell;
mod forward;
pub mod gru;
pub mod lstm;
pub mod lstm_cell;
mod stack;
