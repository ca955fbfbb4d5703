//! Provoking, comforting, defending and agreeing, among several.

use crate::rig::{hall, lines_of, play};

fn holds(script: &str) {
    (0..4).for_each(|seed| drop(play(&hall(None), seed, script)));
}

#[test]
fn a_friend_stands_up_for_whoever_is_provoked() {
    holds(
        "say Tailor, you are a fool.; wait quiet; expect tailor feels anger at visitor; expect tailor acts object
         expect baker acts defend tailor; expect baker regards visitor under -0.1",
    );
}

#[test]
fn a_lull_is_filled_and_defending_makes_an_ally_and_an_enemy() {
    holds(
        "cue quarrel; wait for tailor acts object; interrupt Leave him alone.; wait quiet
         expect visitor acts defend tailor; expect tailor regards visitor over 0.3
         say Tailor, I know how you feel.; wait quiet; expect tailor allies with visitor",
    );
}

#[test]
fn provoking_ends_an_alliance() {
    holds("as baker; say Tailor, you are a liar.; wait quiet; expect baker breaks with tailor");
}

#[test]
fn she_is_whoever_gave_her_opinion_and_the_rival_bristles() {
    holds(
        "cue quiz; wait quiet; say Smith, what will the weather do?; wait quiet; expect smith says stay dry
         say Baker, what will the weather do?; wait quiet; expect baker says will rain
         say I think she's right.; wait quiet; expect visitor acts agree baker; expect visitor scores 1
         expect smith feels anger at visitor; expect smith acts object",
    );
    holds(
        "cue quiz; wait quiet; say Smith, what will the weather do?; wait quiet; say Baker, what will the weather do?; wait quiet
         say I think he's right.; wait quiet; expect visitor acts agree smith; expect porter says Wrong; expect no visitor scores",
    );
}

#[test]
fn an_offer_is_weighed_by_its_worth_to_the_hearer() {
    holds(
        "say Baker, you can have the brick.; wait quiet; expect baker says joke
         say Would you like the jug?; wait quiet; expect baker says would like
         say Smith, you can have the jug.; wait quiet; expect smith acts refuse",
    );
}

#[test]
fn civilians_answer_in_everyday_words() {
    let events = play(
        &hall(None),
        1,
        "say Open the door.; wait task open-door; wait quiet; say Wait.; wait quiet; say Blorp.; wait quiet",
    );
    let lines = lines_of(&events, "porter");
    assert_eq!(lines.len(), 4, "{lines:?}");
    assert!(
        lines.iter().all(|line| ["Visitor", "Roger", "Standing by"].iter().all(|word| !line.contains(word))),
        "{lines:?}"
    );
}

#[test]
fn an_act_goes_to_whoever_has_a_move_for_it() {
    holds("say Porter, hello.; wait quiet; say A loaf, please.; wait quiet; expect baker says Here you are");
}

#[test]
fn a_step_can_give_a_feeling() {
    holds("cue sulk; wait 2; expect smith feels anger over 0.5 at baker");
}
