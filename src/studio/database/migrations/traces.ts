export const traces = [
  `alter table checks add column picture text`,
  `create table traces (
    id text primary key references jobs on delete cascade,
    studio_id text not null references studios on delete cascade,
    check_id text not null references checks on delete cascade,
    subject text not null,
    picture text
  )`,
  `create index traces_by_check on traces (check_id, subject)`,
];
