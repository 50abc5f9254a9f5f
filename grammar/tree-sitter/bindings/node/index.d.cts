/** The grammar of a navigation guide's block. Pass it to `Parser.setLanguage`. */
declare const navguide: {
  name: string;
  language: unknown;
  /** The content of `node-types.json`. */
  nodeTypeInfo: any[];
  /** The source of the query that highlights a guide. */
  HIGHLIGHTS_QUERY: string;
};

export = navguide;
