// A last result with candidates' names, two regions and a sitting independent.

export const LAST_RESULT = [
  "seat,region,party,candidate,votes",
  "Isle,North,Independent,TARN,6000",
  "Isle,North,Red,Moor,2500",
  "Isle,North,Blue,Fell,1500",
  "Glen,North,Teal,Brae,4000",
  "Glen,North,Red,Dale,3500",
  "Glen,North,Blue,Holt,2500",
  ...Array.from({ length: 18 }, (_, index) => [
    `S${index},South,Red,Ash,${4100 + 100 * index}`,
    `S${index},South,Blue,Elm,${5900 - 100 * index}`,
    `S${index},South,Gold,Yew,500`,
  ]).flat(),
];
