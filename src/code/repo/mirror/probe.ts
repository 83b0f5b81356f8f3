import type { Address } from "../../hosts/address.ts";
import type { Credentials } from "../../hosts/logins.ts";
import { branchOf } from "../revision.ts";
import { connect } from "./connect.ts";
import type { Mirror } from "./mirror.ts";
import { branchesOf, fullNameOf, noSuchRef } from "./wanted.ts";

export interface HostAccess {
  /** Cleaned: the form to store and to show. */
  address: string;
  /** The branch that was asked for, else the default. Null for a tag. */
  branch: string | null;
  commit: string;
  branches: string[];
}

/** Asks the host what it has, and fetches nothing. Fails as a fetch would. */
export async function probe(
  mirror: Mirror,
  address: Address,
  credentials: Credentials,
  ref = "HEAD",
): Promise<HostAccess> {
  const connection = await connect(mirror, address, credentials, { allRefs: ref === "HEAD" });
  const fullName = fullNameOf(connection, ref);
  const commit = fullName && connection.refs.get(fullName);
  if (!commit) throw noSuchRef(connection, ref);
  return {
    address: address.name,
    branch: branchOf(fullName),
    commit,
    branches: branchesOf(connection),
  };
}
