//! Reports, tables and statements.
