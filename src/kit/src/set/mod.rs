use protocol::Id;
use stage::model::Model;
use stage::{SetPiece, Stage};

pub fn build(_name: &Id, _piece: &SetPiece, _stage: &Stage) -> Model {
    Model::default()
}
