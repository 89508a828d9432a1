// What a file's name says about its contents.

export const isJson = (name: string): boolean => /\.(geo|hex|topo)?json$/i.test(name);
export const isWorkbook = (name: string): boolean => /\.(xls[xmb]?|ods)$/i.test(name);

/** "book.xlsx#Polls" is the file "book.xlsx". */
export function stripSheetName(name: string): string {
  return name.replace(/(\.(?:xls[xmb]?|ods))#.*$/i, "$1");
}
