#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { SettingsError } from '../config/resolve-settings.js';
import { ExplainedError } from '../portable/errors.js';
import { COMMANDS, loadCommand } from './commands.js';

const OVERVIEW = `Usage: playwright-heal <command> [options]

${Object.entries(COMMANDS)
  .map(([name, [summary]]) => `  ${name.padEnd(9)}${summary}`)
  .join('\n')}

Run playwright-heal <command> --help for a command's options.`;

const asksForHelp = (arg: string): boolean => arg === '--help' || arg === '-h';

async function main([name = '--help', ...args]: string[]): Promise<number> {
  if (asksForHelp(name) || name === 'help') return print(OVERVIEW);
  if (name === '--version')
    return print(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
  const command = await loadCommand(name);
  if (!command) throw new ExplainedError(`there is no command "${name}".\n\n${OVERVIEW}`);
  const own = name === 'run' ? args.slice(0, 1) : args;
  return own.some(asksForHelp) ? print(command.help) : command.run(args);
}

function print(text: string): number {
  console.log(text);
  return 0;
}

function explain(error: unknown): unknown {
  if (error instanceof SettingsError) return error.message;
  const isBadFlag = error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS');
  return error instanceof ExplainedError || isBadFlag ? `playwright-heal: ${error.message}` : error;
}

process.exitCode = await main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(explain(error));
  return 2;
});
