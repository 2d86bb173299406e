//! The JSON file that lists a cluster's ranks, in its versions 1.0, 1.2 and 2.0.

use std::path::Path;

use serde_json::Value;

use crate::base::status::*;
use crate::base::{Error, Result};
use aclsim_protocol::input;
use aclsim_protocol::text::excerpt;

const MOST_MEBIBYTES: u64 = 16;

pub struct RankTable {
    /// The same for tables with the same contents.
    pub key: u64,
    /// The device of each rank.
    pub cards: Vec<usize>,
}

/// The first versions write their numbers as strings.
fn number(entry: &Value, field: &str) -> Result<usize, String> {
    let value = &entry[field];
    let number = value.as_u64().map(|number| number as usize).or_else(|| value.as_str()?.parse().ok());
    number.ok_or_else(|| format!("has the {field} {}; it must be a whole number", excerpt(value.to_string())))
}

fn list<'a>(entry: &'a Value, field: &str) -> Result<&'a [Value], String> {
    let items = entry[field].as_array().filter(|items| !items.is_empty());
    items.map(Vec::as_slice).ok_or_else(|| format!("has no {field}; it must have a list of that name with an entry"))
}

fn cards_of(table: &Value) -> Result<Vec<usize>, String> {
    let is_newest = table["version"] == "2.0";
    if table["status"] != "completed" && !(is_newest && table["status"].is_null()) {
        return Err(format!("has the status {}; it must be \"completed\"", excerpt(table["status"].to_string())));
    }
    let entries = if is_newest { list(table, "rank_list")? } else { list(&list(table, "server_list")?[0], "device")? };
    let ranks = entries.iter().map(|entry| Ok((number(entry, "rank_id")?, number(entry, "device_id")?)));
    let mut ranks = ranks.collect::<Result<Vec<_>, String>>()?;
    ranks.sort_unstable();
    if let Some((missing, _)) = ranks.iter().enumerate().find(|&(position, &(rank, _))| rank != position) {
        return Err(format!("goes wrong at rank_id {missing}; it must have each from 0 to {} once", ranks.len() - 1));
    }
    Ok(ranks.into_iter().map(|(_, card)| card).collect())
}

impl RankTable {
    pub fn read(path: &Path) -> Result<RankTable> {
        let refuse = |status, reason: String| Error::new(status, format!("clusterInfo ({}) {reason}", excerpt(path)));
        let bytes = input::read(path, MOST_MEBIBYTES);
        let bytes = bytes.map_err(|error| refuse(HCCL_E_INTERNAL, format!("cannot be read: {error}")))?;
        let table: Value =
            serde_json::from_slice(&bytes).map_err(|error| refuse(HCCL_E_INTERNAL, format!("is not JSON: {error}")))?;
        if let Some(servers @ 2..) = table["server_list"].as_array().map(Vec::len) {
            return Err(refuse(HCCL_E_NOT_SUPPORT, format!("lists {servers} servers; aclsim has one machine")));
        }
        let cards = cards_of(&table).map_err(|reason| refuse(HCCL_E_PARA, reason))?;
        let mut sorted = cards.clone();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            let reason = format!("has device_id {} twice; on one machine each rank must have its own", pair[0]);
            return Err(refuse(HCCL_E_PARA, reason));
        }
        Ok(RankTable { key: xxhash_rust::xxh3::xxh3_64(table.to_string().as_bytes()), cards })
    }
}
