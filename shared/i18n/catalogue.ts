type PluralBase<Key> = Key extends `${infer Base}_other` ? Base : never;

/** The Russian side of an English catalogue: the same keys, and the two further plural forms. */
export type Russian<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Russian<English[Key]>;
} & Record<`${PluralBase<keyof English>}_${'few' | 'many'}`, string>;
