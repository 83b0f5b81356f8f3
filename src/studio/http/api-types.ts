/**
 * The API's types, for the web app to import type-only. Routes are under /api/v1.
 * A list is `List<T>`, a failure is `Failure`, and a route with nothing to say answers 204.
 *
 * anyone  GET    /session                          Session
 * anyone  POST   /setup                            SetupInput → Me      (page: /setup?token=…)
 * anyone  POST   /sign-in                          SignInInput → Me
 * anyone  POST   /invitations/preview              {token} → InvitationPreview   (page: /join?token=…)
 * anyone  POST   /invitations/accept               AcceptInput → Joined
 * user    POST   /sign-out
 * user    GET    /me, PATCH /me                    ProfileInput → Me
 * user    POST   /me/password                      PasswordInput
 * user    GET    /tokens, POST /tokens             List<ApiToken>; ApiTokenInput → NewApiToken
 * user    DELETE /tokens/{id}
 * user    GET    /studios, POST /studios           List<Studio>; StudioInput → Studio
 * member  GET    /studios/{id}, owner PATCH        StudioInput → Studio
 * member  GET    /studios/{id}/members             List<Member>
 * owner   PATCH  /studios/{id}/members/{user_id}   RoleInput → Member; DELETE removes
 * member  POST   /studios/{id}/leave
 * owner   GET    /studios/{id}/invitations, POST   List<Invitation>; RoleInput → NewInvitation
 * owner   DELETE /invitations/{id}
 * member  GET    /studios/{id}/model               ModelSettings; owner PUT ModelInput, DELETE → ModelSettings
 * member  GET    /studios/{id}/trust               Trust; owner PATCH TrustInput → Trust
 * owner   GET    /studios/{id}/allowed             Allowed
 * member  GET    /studios/{id}/connections         List<Connection>; owner POST ConnectionInput → Connection
 * owner   POST   /studios/{id}/connections/test    ConnectionInput → AccessTest
 * member  GET    /connections/{id}                 Connection; owner PATCH ConnectionChange, DELETE disconnects
 * owner   POST   /connections/{id}/test            AccessTest
 * owner   GET    /connections/{id}/removal         Removal
 * member  GET    /connections/{id}/repository      Repository
 * member  GET    /connections/{id}/evidence        Evidence
 * member  POST   /connections/{id}/scan            Job   (measures; sends nothing)
 * member  POST   /connections/{id}/review          ReviewInput → Job   (Re-scan with the model, and Modify)
 * member  GET    /studios/{id}/intents             IntentQuery → IntentPage; POST IntentInput → Intent
 * member  GET    /intents/{id}                     Intent; PATCH IntentChange; owner DELETE
 * member  GET    /intents/{id}/codebase            Codebase   (ask again while `attempt` is queued or running)
 * member  GET    /intents/{id}/checks              List<Check>; POST CheckInput → Check
 * member  GET    /checks/{id}                      Check
 * member  PUT    /checks/{id}/claims/{number}      ClaimInput → Check
 * member  GET    /checks/{id}/file                 FileQuery → FileLines
 * member  GET    /intents/{id}/auto-pilot          AutoPilot   (the dialog, and the latest run)
 * member  GET    /intents/{id}/runs                List<ListedRun>; POST RunInput → Run
 * member  GET    /studios/{id}/runs                List<ListedRun>   (the latest 50)
 * member  GET    /runs/{id}                        Run
 * member  POST   /runs/{id}/stop                   Run
 * member  POST   /runs/{id}/resume                 ResumeInput → Run
 * member  GET    /studios/{id}/standing-approval   StandingApproval; owner PUT gives, DELETE withdraws → the same
 * member  GET    /studios/{id}/loop                Loop; owner PATCH LoopInput → Loop
 * member  PUT    /intents/{id}/queue               QueueInput → Loop; DELETE → Loop
 * member  GET    /studios/{id}/waiting             Waiting
 * member  POST   /packages/{id}/dispatch           DispatchInput → Coding
 * member  GET    /packages/{id}/coding             Coding;  /packages/{id}/prompt CodingPrompt
 * member  POST   /packages/{id}/coding_runs        CodingRunInput → CodingRun
 * member  GET    /coding_runs/{id}                 CodingRun; …/log CodingLog, …/diff Diff, …/patch Patch
 * member  POST   /coding_runs/{id}/cancel          CodingRun; …/resume the same
 * member  GET    /studios/{id}/definitions         Definitions; owner PUT DefinitionsInput
 * member  GET    /intents/{id}/work                Work   (routes/work.ts has the brief, Generate, workstreams and export)
 * member  GET    /packages/{id}                    Package   (routes/packages.ts has edits, states and reviews)
 * member  GET    /intents/{id}/conversations       List<ConversationSummary>   (routes/conversations.ts has turns)
 * member  GET    /jobs/{id}                        Job
 */
export type * from "../schemas/checks.ts";
export type * from "../schemas/coding.ts";
export type * from "../schemas/connections.ts";
export type * from "../schemas/conversations.ts";
export type * from "../schemas/fields.ts";
export type * from "../schemas/intents.ts";
export type * from "../schemas/packages.ts";
export type * from "../schemas/people.ts";
export type * from "../schemas/reviews.ts";
export type * from "../schemas/runs.ts";
export type * from "../schemas/settings.ts";
export type * from "../schemas/work.ts";

export interface List<Item> {
  items: Item[];
}
