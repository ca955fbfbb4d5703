//! The closed classes of English words by which a clause's shape is told. What a scenario may add to is in its grammar.

use crate::token::Token;

/// Words with spaces between them.
#[derive(Clone, Copy)]
pub struct Words(pub &'static str);

impl Words {
    pub fn has(self, token: &Token) -> bool {
        self.has_word(&token.plain)
    }

    pub fn has_word(self, word: &str) -> bool {
        self.0.split_ascii_whitespace().any(|it| it == word)
    }

    pub fn is_at(self, tokens: &[Token], at: usize) -> bool {
        tokens.get(at).is_some_and(|token| self.has(token))
    }

    pub fn is_before(self, tokens: &[Token], at: usize) -> bool {
        at > 0 && self.is_at(tokens, at - 1)
    }
}

pub const ARTICLES: Words = Words("the a an");
pub const PERSONAL_PRONOUNS: Words = Words("i we you he she it they");
pub const AUXILIARIES: Words = Words("is are was were am has have had do does did will can could should would");
pub const PARTICLES: Words = Words("back out off away aside behind outside inside on onto to in into up down");
/// After a name, these show that it is spoken of and not spoken to.
pub const PREDICATES: Words = Words("must needs has stays goes comes wants s and control status");
/// After "'s", these show that it is a verb and not a possessive.
pub const COMPLEMENTS: Words = Words(
    "been got gone come done not a an the too so all still almost just already now here there on in off out up down at \
     about ready clear secure safe okay fine good bad dead alive hurt critical stable set inbound yours",
);
pub const STATES: Words = Words("secure clear ready complete done inbound safe");
pub const IRREGULAR_PASTS: Words =
    Words("sent took brought kept held went told threw drove gave found saw flew came taught stood began");
/// Their "if" or "when" asks, and puts nothing off.
pub const ENQUIRING: Words = Words("see check out know ask look control me");
/// They open a clause that gives a purpose, a time or a cause.
pub const SUBORDINATORS: Words = Words("until till before because since while who");

/// Common verbs of command. A scenario's own are taken from its phrases.
pub const VERBS: Words = Words(
    "ask back block break bring call carry check clear close come cover deal do drag drive drop fetch find fix follow \
     get give go grab guard hand have head help hold hurry keep kick lead leave let lift load lock look make mark move \
     open pick post pull push put raise reach remove roll run seal see send set shift shove show shut sit sort stand \
     start stay stick stop take tell thin throw toss try turn use wait walk watch work",
);
