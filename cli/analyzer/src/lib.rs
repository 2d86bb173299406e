//! Reads an operator's source folder and writes its interface model.
