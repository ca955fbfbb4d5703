use stage::Machine;
use stage::model::Model;

pub fn build(machine: &Machine) -> Model {
    match *machine {}
}
