import { Credentials } from "../credentials/credentials.js";
import { Artifacts } from "../ledger/artifacts.js";
import { Documents } from "../ledger/documents.js";
import type { History } from "../ledger/history.js";
import { Objects } from "../ledger/objects.js";
import { Unusable } from "../ledger/unusable.js";
import type { NotarySources } from "../notarization/attestation.js";
import { Contract } from "../settlement/contract.js";
import type { Profile } from "../values/profile.js";
import type { Registry } from "../wire/registry.js";

/** All that a Thread may consult outside itself during one replay. */
export interface Sources extends NotarySources {
  readonly registry: Registry;
  readonly profile: Profile;
  readonly documents: Documents;
  readonly objects: Objects;
  readonly contract: Contract;
  readonly unusable: Unusable;
}

export function sourcesOf(registry: Registry, history: History): Sources {
  const unusable = new Unusable();
  const documents = new Documents(history, unusable);
  return {
    registry,
    documents,
    profile: history.profile,
    objects: new Objects(registry, documents, unusable, history.objects),
    credentials: new Credentials(registry, documents, unusable, history.credentials),
    artifacts: new Artifacts(registry, unusable, history.artifacts),
    contract: new Contract(history.profile),
    attestations: new Map(),
    agreements: new Map(),
    unusable,
  };
}
