/** Slack's limits on one message or modal. Lengths are in characters, after escaping. */
export const LIMITS = {
  blocks: 50,
  /** All of a message's blocks together. Slack publishes no figure, and has refused a text of 11,300. */
  blocksText: 10_000,
  /** The same as JSON, for a message that was refused all the same. */
  blocksBytes: 6000,
  /** A section, or one element of a context block. */
  text: 3000,
  header: 150,
  buttonsPerRow: 25,
  buttonLabel: 75,
  buttonValue: 2000,
  confirmTitle: 100,
  confirmText: 300,
  confirmLabel: 30,
  /** `chat.update` refuses a longer `text`. */
  fallback: 4000,
  viewBlocks: 100,
  /** A modal's title, and the label of its submit button. */
  viewTitle: 24,
  viewMetadata: 3000,
  fieldLabel: 2000,
  fieldValue: 3000,
} as const;
