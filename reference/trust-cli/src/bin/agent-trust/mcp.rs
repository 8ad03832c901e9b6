//! The `negotiate` tool. The model names an item and its prices; all else is its person's to set.

use std::path::{Path, PathBuf};
use std::{fs, io};

use agent_trust::{Currency, Item, Limits, Mandate, Negotiation, Price, Role};
use agent_trust_cli::{Buyer, Client, Outcome, Person, now};
use anyhow::{Context, anyhow, bail, ensure};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::deal::DealFile;
use crate::{files, keys, terminal};

const TOOL: &str = "negotiate";
const DESCRIPTION: &str = "Haggles with a site over the price of one item, and signs a binding \
    agreement if the two sides meet. It pays nothing. The status is agreed, rejected, needs_approval \
    (your person must approve the price) or over_mandate (it is more than you may spend).";

pub(crate) fn serve(config: PathBuf) -> anyhow::Result<()> {
    keys::read(&Config::read(&config)?.key)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        Server { config }.serve(rmcp::transport::stdio()).await?.waiting().await?;
        Ok(())
    })
}

/// The configuration is read at every call, so a person can approve or revoke without a restart.
struct Server {
    config: PathBuf,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("agent-trust", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(vec![Tool::new(TOOL, DESCRIPTION, Arguments::schema())]))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if request.name != TOOL {
            return Err(ErrorData::invalid_params(format!("the only tool is {TOOL}"), None));
        }
        let (config, arguments) = (self.config.clone(), request.arguments.unwrap_or_default());
        let work = move || negotiate(&config, arguments.into(), &|| context.ct.is_cancelled());
        let outcome = tokio::task::spawn_blocking(work).await;
        Ok(match outcome.map_err(|error| ErrorData::internal_error(error.to_string(), None))? {
            Ok(result) => CallToolResult::structured(result),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
        }
        .into())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    key: PathBuf,
    /// The folder in which every negotiation is saved.
    deals: PathBuf,
    mandate: Mandate,
    ask_above: Option<u64>,
    /// The only sites to deal with. Any, if it is absent.
    sites: Option<Vec<String>>,
    #[serde(default)]
    open_terms: Vec<String>,
}

impl Config {
    /// Its paths start from its own folder, since a host starts the server in any.
    fn read(path: &Path) -> anyhow::Result<Self> {
        let mut config: Self = files::read(path, "an MCP configuration")?;
        let folder = path.parent().unwrap_or(path);
        (config.key, config.deals) = (folder.join(&config.key), folder.join(&config.deals));
        for site in config.sites.iter_mut().flatten() {
            *site = Client::origin(site).with_context(|| format!("in {}", path.display()))?;
        }
        Ok(config)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    url: String,
    item: Item,
    opening: u64,
    walk_away: u64,
    currency: Currency,
}

impl Arguments {
    fn schema() -> Map<String, Value> {
        let amount = |what: &str| {
            let description = format!("{what}, in minor units: 4800 is 48 dollars.");
            json!({"type": "integer", "minimum": 0, "description": description})
        };
        rmcp::model::object(json!({
            "type": "object",
            "required": ["url", "item", "opening", "walk_away", "currency"],
            "additionalProperties": false,
            "properties": {
                "url": {"type": "string", "description": "The site, such as https://shop.example."},
                "item": {
                    "type": "object",
                    "required": ["action", "input"],
                    "additionalProperties": false,
                    "properties": {
                        "action": {"type": "string", "description": "The site's action to buy."},
                        "input": {"type": "object", "description": "That action's input."},
                    },
                },
                "opening": amount("The first price to offer"),
                "walk_away": amount("The highest price to sign"),
                "currency": {"type": "string", "pattern": "^[A-Z]{3}$"},
            },
        }))
    }
}

fn negotiate(
    config: &Path,
    arguments: Value,
    is_cancelled: &dyn Fn() -> bool,
) -> anyhow::Result<Value> {
    let Arguments { url, item, opening, walk_away, currency } =
        serde_path_to_error::deserialize(arguments)
            .map_err(|error| anyhow!("bad arguments: {error}"))?;
    let Config { key, deals, mandate, ask_above, sites, open_terms } = Config::read(config)?;
    let url = Client::origin(&url)?;
    ensure!(
        sites.is_none_or(|sites| sites.contains(&url)),
        "{url} is not among the configured sites"
    );

    let mut limits = Limits::new(Role::Buyer, opening, walk_away, currency);
    (limits.ask_above, limits.open_terms) = (ask_above, open_terms);
    let buyer = Buyer::new(keys::read(&key)?, limits, Some(mandate))?;
    fs::create_dir_all(&deals).with_context(|| format!("cannot create {}", deals.display()))?;
    let name = format!("{}-{:08x}.json", now(), getrandom::u32()?);
    let mut person = Absent { deal: DealFile::new(deals.join(name), &url)?, is_cancelled };

    let outcome = buyer.haggle(&Client::connect(&url)?, &item, &mut person);
    // A cancelled call gets no response, so this is the only word of what it had signed.
    if let Some(path) = person.deal.saved_at().filter(|_| is_cancelled()) {
        let force =
            if matches!(outcome, Ok(Outcome::Agreed(_))) { "is a deal" } else { "may still bind" };
        terminal::warn(format!(
            "the call was cancelled, but what is signed in {} {force}",
            path.display()
        ));
    }
    Ok(match person.deal.explain(outcome)? {
        Outcome::Agreed(agreement) => {
            json!({"status": "agreed", "agreement": agreement, "saved_in": person.deal.saved_at().map(Path::to_string_lossy)})
        }
        Outcome::NeedsApproval(price) => json!({"status": "needs_approval", "price": price}),
        Outcome::OverMandate(refusal) => {
            json!({"status": "over_mandate", "reason": refusal.detail()})
        }
        Outcome::Cancelled => bail!("the call was cancelled"),
        _ => json!({"status": "rejected"}),
    })
}

/// A person who is not there to be asked. The model's word is no approval.
struct Absent<'a> {
    deal: DealFile,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Person for Absent<'_> {
    fn approves(&mut self, _: Price) -> io::Result<bool> {
        Ok(false)
    }

    fn record(&mut self, negotiation: &Negotiation) -> io::Result<()> {
        self.deal.save(negotiation)
    }

    fn has_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }
}
