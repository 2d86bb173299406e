//! What an operator returns for a null pointer, which its documentation may say.

const USUAL: u32 = 161001;
const OPENING: &str = "A null gives";

/// The number in the sentence "A null gives 561103.", which may run over several lines.
pub fn stated_in(docs: &[String]) -> Result<u32, String> {
    let text = docs.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ") + " ";
    let status = |rest: &str| {
        let digits = rest.strip_prefix(' ')?.split_once(". ")?.0;
        digits.parse().ok().filter(|status| (100_000..1_000_000).contains(status))
    };
    match text.split(OPENING).skip(1).collect::<Vec<_>>()[..] {
        [] => Ok(USUAL),
        [rest] => {
            status(rest).ok_or(format!("\"{OPENING}\" must be followed by a status of six digits and a full stop"))
        }
        _ => Err(format!("its documentation has \"{OPENING}\" more than once")),
    }
}

#[cfg(test)]
mod tests {
    fn stated_in(docs: &str) -> Result<u32, String> {
        super::stated_in(&docs.lines().map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn the_sentence_sets_the_status() {
        assert_eq!(stated_in(" Plans `out = exp(self)`."), Ok(161001));
        assert_eq!(stated_in(" Plans it. A null\n gives 561103."), Ok(561103));
        assert_eq!(stated_in(" A null gives 561103. A null `size` gives 161002."), Ok(561103));
    }

    #[test]
    fn a_malformed_sentence_is_refused() {
        for rest in ["", " 561103", " 56110.", " 561103 on A2.", ": 561103.", " 561103. A null gives 161002."] {
            assert!(stated_in(&format!(" A null gives{rest}")).is_err(), "{rest}");
        }
    }
}
