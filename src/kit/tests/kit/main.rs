mod set;
mod shapes;
