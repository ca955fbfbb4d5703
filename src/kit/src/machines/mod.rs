use stage::Machine;
use stage::model::Model;

pub fn build(_machine: &Machine) -> Model {
    Model::default()
}
