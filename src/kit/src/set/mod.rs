use protocol::Id;
use stage::model::Model;
use stage::{SetPiece, Stage};

pub fn build(_name: &Id, piece: &SetPiece, _stage: &Stage) -> Model {
    match *piece {}
}
