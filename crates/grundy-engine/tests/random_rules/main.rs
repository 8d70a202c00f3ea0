//! Every method of the engine against the interpreter, on seeded random rules.

mod methods;
mod oracle;
mod rules;
