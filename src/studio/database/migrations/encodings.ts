export const encodings = [`alter table connections add column encoding text`];
