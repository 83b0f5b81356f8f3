/** A run's finding was stored as a lasting fact, which a later check may contradict. */
export const pastFindings = [
  `update runs set state = replace(
    state,
    '"detail":"There is nothing to build."',
    '"detail":"This run found nothing to build."'
  )`,
];
