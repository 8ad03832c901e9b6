//! Haggling: signed messages, taken in turn.

mod agreement;
mod limits;
mod message;

use std::collections::HashMap;

pub use agreement::{Agreement, Mandate};
pub use limits::{Limits, Response};
pub use message::{Item, Message, Terms};
use serde::{Deserialize, Serialize};

use crate::machine::{Machine, Progress};
use crate::{Assent, Digest, Kind, Refusal, Rule, Rulebook, SigningKey, Status, UnixTime};

/// One negotiation, as either side or an onlooker sees it. It holds only messages that were in turn.
#[derive(Clone, Debug)]
pub struct Negotiation {
    machine: Machine<Digest>,
    messages: Vec<(Message, UnixTime)>,
    /// The position of each message, by its id.
    ids: HashMap<String, usize>,
    /// What the buyer, and then the seller, has proposed.
    progress: [Progress; 2],
    rules: Rulebook,
}

impl Negotiation {
    /// A negotiation that a proposal and its accept conclude.
    pub fn new() -> Self {
        Self::with_assent(Assent::Single)
    }

    /// A negotiation under either reading of what concludes it.
    pub fn with_assent(assent: Assent) -> Self {
        Self::with_rulebook(assent, Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones. They also govern what
    /// [`Limits`] answer to it, and the checks of its [`Agreement`].
    pub fn with_rulebook(assent: Assent, rules: Rulebook) -> Self {
        Self {
            machine: Machine::new(assent),
            messages: Vec::new(),
            ids: HashMap::new(),
            progress: Default::default(),
            rules,
        }
    }

    /// Checks a stored [`transcript`](Self::transcript) again, each message at its own time.
    pub fn replay(mut self, transcript: &[Received]) -> Result<Self, Refusal> {
        for (index, Received { token, at }) in transcript.iter().enumerate() {
            Message::verify_with_rulebook(token.as_bytes(), &self.rules)
                .and_then(|message| self.receive(message, *at))
                .map_err(|refusal| refusal.in_entry(index).at(format_args!("message {index}")))?;
        }
        Ok(self)
    }

    /// Takes the next message, whichever side sent it. A refusal changes nothing.
    pub fn receive(&mut self, message: Message, now: UnixTime) -> Result<(), Refusal> {
        let is_fresh_id = !self.ids.contains_key(&message.payload.id);
        self.machine.receive(message.act(), is_fresh_id, now, &self.rules)?;
        let position = self.messages.len();
        if let (Some(own), Some(terms)) = (self.progress.get_mut(position % 2), message.terms()) {
            *own = own.after(terms.price.amount);
        }
        self.ids.insert(message.payload.id.clone(), position);
        self.messages.push((message, now));
        Ok(())
    }

    /// Signs an answer to the latest message. It counts once it is [received](Self::receive).
    pub fn sign_reply(
        &self,
        key: &SigningKey,
        reply: Reply,
        expires: UnixTime,
    ) -> Result<Message, Refusal> {
        let latest = self.latest().ok_or(Refusal::new(Rule::MessageOfferFirst))?;
        let (kind, terms) = match reply {
            Reply::Counter(terms) => (Kind::Counter, Some(terms)),
            Reply::Accept => (Kind::Accept, latest.terms().cloned()),
            Reply::Reject => (Kind::Reject, None),
        };
        // The other side may have taken the obvious id.
        let mut ids = (self.messages.len()..).map(|number| format!("m{number}"));
        let payload = message::Payload {
            kind,
            id: ids.find(|id| !self.ids.contains_key(id)).unwrap_or_default(),
            from: key.id(),
            to: latest.sender(),
            in_reply_to: Some(latest.payload.id.clone()),
            prev: Some(latest.hash()),
            item: latest.item().clone(),
            terms,
            expires,
        };
        Message::sign(&payload, key)
    }

    /// Where it stands at `now`.
    pub fn status(&self, now: UnixTime) -> Status {
        self.machine.status(now)
    }

    /// Its messages, oldest first.
    pub fn messages(&self) -> impl DoubleEndedIterator<Item = &Message> {
        self.messages.iter().map(|(message, _)| message)
    }

    /// Its messages, each with the time at which it was taken.
    #[doc(hidden)]
    pub fn taken(&self) -> &[(Message, UnixTime)] {
        &self.messages
    }

    /// Where this very `message` is among them.
    #[doc(hidden)]
    pub fn position(&self, message: &Message) -> Option<usize> {
        let position = *self.ids.get(&message.payload.id)?;
        (self.messages.get(position)?.0 == *message).then_some(position)
    }

    /// The message that the next one answers.
    pub fn latest(&self) -> Option<&Message> {
        self.messages().next_back()
    }

    /// What to store of it.
    pub fn transcript(&self) -> Vec<Received> {
        self.messages.iter().map(|(message, at)| Received::new(message.token(), *at)).collect()
    }

    /// What both sides signed, once they have.
    pub fn agreement(&self) -> Option<Agreement> {
        let (offer, accept) = (self.messages().next()?, self.latest()?);
        Some(Agreement {
            deal: self.machine.deal()?,
            buyer: offer.sender(),
            seller: offer.recipient(),
            item: accept.item().clone(),
            terms: accept.terms()?.clone(),
            chain: self.transcript(),
            rules: self.rules,
        })
    }
}

impl Default for Negotiation {
    fn default() -> Self {
        Self::new()
    }
}

/// An answer to the latest message.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// Other terms.
    Counter(Terms),
    /// Those very terms.
    Accept,
    /// No deal.
    Reject,
}

/// A token and the time at which it was taken, without which its expiry could not be checked again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Received {
    /// The message.
    pub token: String,
    /// When it was taken, in the word of whoever stored it.
    pub at: UnixTime,
}

impl Received {
    /// `token`, taken `at` that time.
    pub fn new(token: impl Into<String>, at: UnixTime) -> Self {
        Self { token: token.into(), at }
    }
}
