//! First words, with no context.

use cyclorama_runner::Runner;

use crate::rig::load;

/// Each line holds words, and then the addressee and acts that they give. A `?` marks a reading that is in doubt.
const CASES: &str = "
Sergeant, what happened? => sergeant: ask accident
Could you get the site secured, please? => sergeant: order secure-area
Uh, okay, have 3rd squad clear the L.Z. => sergeant: order secure-landing-zone squad-3
Send two squads to Eagle one six => sergeant: order reinforce-eagle-1-6 2
Send 2-squads to Eagle 16. => sergeant: order reinforce-eagle-1-6 2
Take the whole platoon to 1-6. => sergeant: order reinforce-eagle-1-6 squad-1 squad-2 squad-3 squad-4
Send first, no, second squad to scout the road. => sergeant: order recon-route squad-2
Secure the area and the landing zone. => sergeant: order secure-area, order secure-landing-zone
Call a medevac, then hold the crowd back. => sergeant: order call-medevac, order control-crowd
Is the area secure? => sergeant: ask area-status
Have you called the medevac? => sergeant: ask medevac-status
Don't move the boy. => medic: forbid evacuate-boy
Should we call an ambulance? => sergeant: propose call-ambulance
Call off the medevac. => sergeant: cancel call-medevac
Why should we secure the area? => sergeant: ask reason secure-area
The area is secure. => sergeant: report area.secure=true
Mark the LZ if you can. => sergeant: order mark-landing-zone
Mark the LZ later. => sergeant: order mark-landing-zone?
Doc, will he live? => medic: ask boy-condition
Fire warning shots. => sergeant: order fire-warning-shots
Eagle 1-6, this is Eagle 2-6, over. => eagle-1-6: call
Ma'am, I'm so sorry. => mother: apologize
Tell Eagle 1-6 we're delayed. => eagle-1-6: report platoon.coming=false
Send everyone except first squad to Eagle 1-6. => sergeant: order reinforce-eagle-1-6 squad-2 squad-3 squad-4
Keep first squad here and send the rest to Eagle 1-6. => sergeant: order hold-position squad-1, order reinforce-eagle-1-6 squad-2 squad-3 squad-4
Have first squad secure the LZ, no wait, third squad. => sergeant: order secure-landing-zone squad-3
Secure the area, actually no, call the medevac first. => sergeant: order call-medevac
Once the boy is out, everyone move out. => sergeant: order reinforce-eagle-1-6 squad-1 squad-2 squad-3 squad-4 together?
If the crowd gets closer, fire warning shots. => sergeant: order fire-warning-shots?
Fourth, hold the crowd back. => squad-4: order control-crowd squad-4
First, secure the area. => sergeant: order secure-area
Fourth squad, report. => squad-4: ask squad-status squad-4
We didn't call a medevac. => sergeant: report
The boy is fine. => sergeant: report boy.condition=stable
Get her out of here. => sergeant: order move-mother
Sergeant, nice boots. => sergeant: unknown
What's his name? => sergeant: unknown
We don't need an ambulance. => sergeant: forbid call-ambulance
No ambulance. => sergeant: forbid call-ambulance
Don't, under any circumstances, move the boy. => medic: forbid evacuate-boy
Clear the wreck, okay? => sergeant: order clear-wreck
Secure the area, I mean the landing zone. => sergeant: order secure-landing-zone
Send third squad, not fourth, to scout the road. => sergeant: order recon-route squad-3
Send squads three and four to Eagle 1-6. => sergeant: order reinforce-eagle-1-6 squad-3 squad-4
Hold the, uh, hold the crown back. => sergeant: order control-crowd
Call a meta vac. => sergeant: order call-medevac
Eagle 2-6 to Eagle Base, come in. => base: call
Wait a second. => sergeant: wait
I had eggs for breakfast. => sergeant: unknown
Thank you for treating the boy. => sergeant: thank
Good job securing the area. => sergeant: praise
The perimeter's been set. => sergeant: report
I sent two squads to reinforce Eagle 1-6. => sergeant: report
Base, 2-6, LZ secure, over. => base: report
Third squad has secured the landing zone. => sergeant: report
have the men secured the area => sergeant: ask area-status
Pretend to call a medevac. => sergeant: order call-medevac?
Third squad will secure the LZ. => squad-3: order secure-landing-zone squad-3
Medevac status. => sergeant: ask medevac-status
Is now the time to pop smoke? => sergeant: propose mark-landing-zone
Send two squads to 1-6. What do you think? => sergeant: propose reinforce-eagle-1-6 2
The boy is not to be moved. => medic: forbid evacuate-boy
No take the mother away. => sergeant: order move-mother?
Secured the area. => sergeant: order secure-area?
Can we get fourth squad back? => sergeant: order recall-squad squad-4
Go ahead and call the medevac. => sergeant: order call-medevac
Secure the area so we don't get surprised. => sergeant: order secure-area
The reporter is too close, keep her back. => sergeant: order restrain-press
Secure and mark the landing zone. => sergeant: order secure-landing-zone, order mark-landing-zone
First and second squad, go help the other platoon. => squad-1: order reinforce-eagle-1-6 squad-1 squad-2
Four, scout the road. => squad-4: order recon-route squad-4
third squad secure the lz fourth squad recon the route => squad-3: order secure-landing-zone squad-3, order recon-route squad-4
how is the boy doing doc => medic: ask boy-condition
";

#[test]
fn words_give_their_acts() {
    let runner = Runner::new(load("peacekeeping", None), 0);
    let mut misses = Vec::new();
    for (words, expected) in CASES.lines().filter_map(|line| line.split_once(" => ")) {
        let understood = runner.understand(words, false);
        let act = |act: &protocol::Act| {
            let names = [&act.act].into_iter().chain(&act.topic).chain(act.slots.values().flatten());
            names.map(ToString::to_string).chain(act.count.map(|count| count.to_string())).collect::<Vec<_>>().join(" ")
        };
        let acts = understood.acts.iter().map(act).collect::<Vec<_>>().join(", ");
        let got = format!("{}: {acts}{}", understood.to, if understood.sure { "" } else { "?" });
        misses.extend((got != expected).then(|| format!("{words} => {got}")));
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn silence_has_no_acts_and_doubtful_words_are_unsure() {
    let runner = Runner::new(load("peacekeeping", None), 0);
    assert!(runner.understand(" ", false).acts.is_empty());
    assert!(!runner.understand("Secure the area.", true).sure);
}

#[test]
fn an_instructor_is_offered_every_order_and_question_once() {
    let offered = Runner::new(load("peacekeeping", None), 0).offered_readings();
    let count = |label: &str| offered.iter().filter(|(its, _)| its == label).count();
    let labels = ["Order: secure the area", "Ask: boy condition", "Say: accept", "Order: fly the boy out"];
    assert_eq!(labels.map(count), [1, 1, 1, 0]);
}
