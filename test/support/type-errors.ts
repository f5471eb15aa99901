import { join } from 'node:path';
import ts from 'typescript';

/** Parsing the libraries' declarations is most of the work, and they are the same in every project. */
const parsed = new Map();

/** What `tsc` would print for the project in `folder`. */
export function findTypeErrors(folder) {
  const { config } = ts.readConfigFile(join(folder, 'tsconfig.json'), ts.sys.readFile);
  const { options, fileNames, errors } = ts.parseJsonConfigFileContent(
    config,
    ts.sys,
    folder,
    {},
    join(folder, 'tsconfig.json'),
  );
  const host = {
    ...ts.createCompilerHost(options),
    getCurrentDirectory: () => folder,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
  };
  const { getSourceFile } = host;
  host.getSourceFile = (path, settings) => {
    const key = `${path} ${settings.impliedNodeFormat}`;
    if (!parsed.has(key)) parsed.set(key, getSourceFile(path, settings));
    return parsed.get(key);
  };
  const program = ts.createProgram(fileNames, options, host);
  return ts.formatDiagnostics([...errors, ...ts.getPreEmitDiagnostics(program)], host);
}
