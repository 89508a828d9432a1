// The `words` of the built-in elections: names and terms in each language. The translations are model-labelled.

import type { Manifest } from "../../scripts/data/dataset-builder.ts";

type WordForms = Record<string, string>;
const LOCALES = ["en", "de", "fr", "es"] as const;
/** In the order of LOCALES. Undefined leaves the default. */
type Translations = (WordForms | undefined)[];

const makeGermanFeminine = (name: string) => ({
  name,
  noun: `die ${name}`,
  dative: `der ${name}`,
  genitive: `der ${name}`,
});
/** `declined` is the form after the article, as in "die Grünen". */
const makeGermanPlural = (name: string, declined = `${name}n`) => ({
  name,
  short_name: name,
  noun: `die ${declined}`,
  dative: `den ${declined}`,
  genitive: `der ${declined}`,
  number: "plural",
});
const makePlural = (article: string, name: string) => ({
  name,
  short_name: name,
  noun: `${article} ${name.toLowerCase()}`,
  number: "plural",
});
const makePluralParty = (
  german: string,
  french: string,
  spanish: string,
  declined?: string,
): Translations => [
  undefined,
  makeGermanPlural(german, declined),
  makePlural("les", french),
  makePlural("los", spanish),
];
const makeAcronym = (name: string, french = "le ", spanish = "el "): Translations => [
  undefined,
  makeGermanFeminine(name),
  { name, noun: french + name },
  { name, noun: spanish + name },
];
const makeNames = (...names: string[]): Translations => [undefined, ...names.map((name) => ({ name }))];
/** Each entry is "INDEFINITE/PLURAL/DATIVE PLURAL", such as "une circonscription/circonscriptions", or "" for the default. */
const makeTerm = (...entries: string[]): Translations =>
  entries.map((entry) => {
    const [indefinite = "", plural, dative_plural] = entry.split("/");
    const [article = "", ...noun] = indefinite.split(" ");
    const gender = ["eine", "die", "une", "la", "una"].includes(article) ? "feminine" : "masculine";
    return entry
      ? {
          noun: noun.join(" "),
          indefinite,
          gender,
          ...(plural && { plural }),
          ...(dative_plural && { dative_plural }),
        }
      : undefined;
  });

const makeLabour = (germanName: string): Translations => [
  undefined,
  { short_name: germanName },
  makePlural("les", "Travaillistes"),
  makePlural("los", "Laboristas"),
];
const DEMOCRATS = makePluralParty("Demokraten", "Démocrates", "Demócratas", "Demokraten");
const REPUBLICANS: Translations = [
  undefined,
  { ...makeGermanPlural("Republikaner", "Republikaner"), dative: "den Republikanern" },
  makePlural("les", "Républicains"),
  makePlural("los", "Republicanos"),
];

/** By the id of a party or bloc, in any country. */
const COMMON: Record<string, Translations> = {
  grn: makePluralParty("Grüne", "Verts", "Verdes"),
  oth: makePluralParty("Sonstige", "Autres", "Otros"),
  ind: [
    undefined,
    {
      name: "Parteilos",
      short_name: "Parteilos",
      noun: "Parteilose",
      dative: "Parteilosen",
      genitive: "Parteiloser",
      number: "plural",
    },
    makePlural("les", "Indépendants"),
    makePlural("los", "Independientes"),
  ],
  lab: makeLabour("Labour"),
};

/** By the start of an election's id. `election` holds the country's name. */
const COUNTRIES: Record<string, Record<string, Translations>> = {
  uk: {
    election: makeNames("Vereinigtes Königreich", "Royaume-Uni", "Reino Unido"),
    con: makePluralParty("Konservative", "Conservateurs", "Conservadores").map(
      (forms) => forms && { ...forms, short_name: "Tories" },
    ),
    ld: makePluralParty(
      "Liberaldemokraten",
      "Libéraux-démocrates",
      "Liberaldemócratas",
      "Liberaldemokraten",
    ).map((forms) => forms && { ...forms, short_name: "Lib Dem" }),
    snp: makeAcronym("SNP"),
    ukip: makeAcronym("UKIP", "l’"),
    dup: makeAcronym("DUP"),
    sdlp: makeAcronym("SDLP"),
    uup: makeAcronym("UUP", "l’"),
    tuv: makeAcronym("TUV", "la ", "la "),
    spk: [
      undefined,
      { noun: "der Speaker", dative: "dem Speaker", genitive: "des Speakers" },
      { noun: "le speaker" },
      { noun: "el presidente de la Cámara" },
    ],
    E12000001: makeNames("Nordostengland", "Nord-Est", "Nordeste"),
    E12000002: makeNames("Nordwestengland", "Nord-Ouest", "Noroeste"),
    E12000003: makeNames("Yorkshire und Humber", "Yorkshire-et-Humber", "Yorkshire y Humber"),
    E12000004: makeNames("East Midlands", "Midlands de l’Est", "Midlands del Este"),
    E12000005: makeNames("West Midlands", "Midlands de l’Ouest", "Midlands del Oeste"),
    E12000006: makeNames("Ostengland", "Est de l’Angleterre", "Este de Inglaterra"),
    E12000007: makeNames("London", "Londres", "Londres"),
    E12000008: makeNames("Südostengland", "Sud-Est", "Sudeste"),
    E12000009: makeNames("Südwestengland", "Sud-Ouest", "Sudoeste"),
    S92000003: makeNames("Schottland", "Écosse", "Escocia"),
    W92000004: makeNames("Wales", "Pays de Galles", "Gales"),
    N92000002: makeNames("Nordirland", "Irlande du Nord", "Irlanda del Norte"),
  },
  au: {
    election: makeNames("Australien", "Australie", "Australia"),
    district: makeTerm("a division/divisions"),
    NSW: makeNames("New South Wales", "Nouvelle-Galles du Sud", "Nueva Gales del Sur"),
    WA: makeNames("Westaustralien", "Australie-Occidentale", "Australia Occidental"),
    SA: makeNames("Südaustralien", "Australie-Méridionale", "Australia Meridional"),
    TAS: makeNames("Tasmanien", "Tasmanie", "Tasmania"),
    ACT: makeNames("Hauptstadtterritorium", "Territoire de la capitale", "Territorio de la Capital"),
    NT: makeNames("Nordterritorium", "Territoire du Nord", "Territorio del Norte"),
    alp: makeLabour("Labor"),
    labor: makeLabour("Labor"),
    lib: makePluralParty("Liberale", "Libéraux", "Liberales"),
    nat: makePluralParty("Nationale", "Nationaux", "Nacionales"),
    coalition: [
      undefined,
      makeGermanFeminine("Koalition"),
      { noun: "la Coalition" },
      { name: "Coalición", noun: "la Coalición" },
    ],
  },
  us: {
    election: [
      undefined,
      {
        name: "Vereinigte Staaten",
        deadlock_rule:
          "Ohne Mehrheit wählt das Repräsentantenhaus den Präsidenten, mit einer Stimme je Bundesstaat.",
      },
      {
        name: "États-Unis",
        deadlock_rule:
          "Faute de majorité, la Chambre des représentants choisit le président, à raison d’une voix par État.",
      },
      {
        name: "Estados Unidos",
        deadlock_rule:
          "Sin mayoría, la Cámara de Representantes elige al presidente, con un voto por estado.",
      },
    ],
    seat: makeTerm(
      "",
      "eine Wahlleutestimme/Wahlleutestimmen",
      "un grand électeur/grands électeurs",
      "un voto electoral/votos electorales",
    ),
    district: makeTerm(
      "a state/states and districts",
      "ein Bundesstaat/Bundesstaaten und Distrikte/Bundesstaaten und Distrikten",
      "un État/États et districts",
      "un estado/estados y distritos",
    ),
    majority: makeTerm("the presidency", "die Präsidentschaft", "la présidence", "la presidencia"),
    national_vote: makeTerm("a popular vote"),
    dem: DEMOCRATS,
    democrats: DEMOCRATS,
    rep: REPUBLICANS,
    republicans: REPUBLICANS,
  },
  de: {
    election: makeNames("Bundestagswahl", "Allemagne", "Alemania"),
    cdu: makeAcronym("CDU", "la ", "la "),
    csu: makeAcronym("CSU", "la ", "la "),
    union: makeAcronym("CDU/CSU", "la ", "la "),
    spd: makeAcronym("SPD"),
    afd: makeAcronym("AfD", "l’", "la "),
    fdp: makeAcronym("FDP"),
    linke: [
      undefined,
      { ...makeGermanFeminine("Linke"), dative: "der Linken", genitive: "der Linken" },
      { name: "Die Linke", short_name: "Linke" },
      { name: "La Izquierda", short_name: "Linke" },
    ],
  },
  es: {
    election: makeNames("Spanien", "Espagne", "España"),
    district: makeTerm(
      "a province/provinces",
      "eine Provinz/Provinzen",
      "une province/provinces",
      "una provincia/provincias",
    ),
    psoe: makeAcronym("PSOE"),
    pp: makeAcronym("PP"),
    pnv: makeAcronym("PNV"),
  },
  nz: {
    election: makeNames("Neuseeland", "Nouvelle-Zélande", "Nueva Zelanda"),
    district: makeTerm("an electorate/electorates"),
  },
};
COUNTRIES.wa = {
  ...COUNTRIES.au,
  election: makeNames("Westaustralien", "Australie-Occidentale", "Australia Occidental"),
  district: makeTerm("a district/districts"),
  national_vote: makeTerm("a statewide vote"),
  coalition: [],
};

const TERMS = ["seat", "district", "majority", "national_vote"];
const NEXT_ELECTION = ["", ", nächste Wahl", ", prochaines élections", ", próximas elecciones"];

/** By locale, the forms of a coalition whose members are joined as "A-B". */
const COALITION_NOUNS: Record<string, (members: string) => WordForms> = {
  de: (members) => ({ noun: `eine ${members}-Koalition`, dative: `einer ${members}-Koalition` }),
  fr: (members) => ({ noun: `une coalition ${members}` }),
  es: (members) => ({ noun: `una coalición ${members}` }),
};

/** Names each coalition after its members, given their `words` in `locale`. English keeps the election's names. */
function buildCoalitionWords(
  election: Manifest,
  locale: string,
  words: Record<string, WordForms>,
): Record<string, WordForms> {
  const makeNoun = COALITION_NOUNS[locale];
  if (!makeNoun) return {};
  const getShortName = (id: string): string => {
    const bloc = election.blocs?.find(({ parties }) => parties.includes(id));
    const party = election.parties.find((it) => it.id === id);
    return words[bloc?.id ?? ""]?.name ?? words[id]?.short_name ?? String(party?.short_name ?? party?.name);
  };
  return Object.fromEntries(
    (election.coalitions ?? []).map(({ id, parties }) => {
      const names = [...new Set(parties.map(getShortName))];
      return [id, { name: new Intl.ListFormat(locale).format(names), ...makeNoun(names.join("-")) }];
    }),
  );
}

/** Returns the `words` of a built-in election, for the parties, blocs and regions that it defines. Its own entries take priority. */
export function buildWords(election: Manifest): NonNullable<Manifest["words"]> {
  const [country = "", year = ""] = election.id.split("-");
  const ids = [...election.parties, ...(election.blocs ?? []), ...(election.regions ?? [])].map(
    ({ id }) => id,
  );
  const table = { ...COMMON, ...COUNTRIES[country] };
  return Object.fromEntries(
    LOCALES.map((locale, index) => {
      const words: Record<string, WordForms> = {};
      for (const key of [...ids, ...TERMS]) if (table[key]?.[index]) words[key] = table[key][index];
      const name = table.election?.[index]?.name;
      if (name)
        words.election = {
          ...table.election?.[index],
          name: name + (year === "next" ? (NEXT_ELECTION[index] ?? "") : ` ${year}`),
        };
      return [
        locale,
        { ...words, ...buildCoalitionWords(election, locale, words), ...election.words?.[locale] },
      ];
    }),
  );
}
