//! The simulated machine that the environment describes.

use crate::base::Tuning;
use crate::runtime::Config;
use aclsim_protocol::settings::Settings;
use aclsim_protocol::text::excerpt;

const VISIBLE_DEVICES: &str = "ASCEND_RT_VISIBLE_DEVICES";

pub(super) fn machine(settings: &Settings) -> Config {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let visible = std::env::var_os(VISIBLE_DEVICES).map(|list| list.to_string_lossy().into_owned());
    let cards = visible.map_or(Ok((0..settings.devices).collect()), |list| visible_cards(&list, settings.devices));
    Config {
        soc: settings.soc,
        tuning: Tuning { threads: settings.threads.unwrap_or_else(cores), isa: settings.isa },
        devices: cards.as_ref().map(Vec::len).map_err(String::clone),
        cards: cards.unwrap_or_default(),
        device_memory: settings.device_memory,
        checks: settings.checks,
        keep_going: settings.keep_going,
        timed: settings.trace.is_some(),
    }
}

/// Like the vendor, stops at the first entry that is no device.
fn visible_cards(list: &str, installed: usize) -> Result<Vec<usize>, String> {
    let device = |entry: &str| entry.parse().ok().filter(|&id| id < installed && !entry.starts_with('+'));
    let ids: Vec<usize> = list.split(',').map_while(device).collect();
    if ids.is_empty() || !ids.is_sorted_by(|a, b| a < b) {
        let (list, last) = (excerpt(list), installed - 1);
        return Err(format!("{VISIBLE_DEVICES} is {list}; it must list devices from 0 to {last} in rising order"));
    }
    Ok(ids)
}

#[cfg(test)]
mod tests {
    use super::visible_cards;

    #[test]
    fn visible_devices_follow_the_vendors_rules() {
        for (list, cards) in [("1", &[1][..]), ("0,2,3", &[0, 2, 3]), ("1,x,2", &[1]), ("0,4,2", &[0]), ("2,", &[2])] {
            assert_eq!(visible_cards(list, 4).as_deref(), Ok(cards), "{list}");
        }
        for list in ["", "4", "x", "2,1", "1,1", "-1"] {
            assert!(visible_cards(list, 4).is_err(), "{list}");
        }
    }
}
