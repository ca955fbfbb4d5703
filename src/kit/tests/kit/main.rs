mod indoors;
mod set;
mod shapes;
mod water;
