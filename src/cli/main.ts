#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import { messageOf, OntocrawlError } from '../errors.js';
import { type Declarations, flagOf } from '../settings/declare.js';
import { version } from '../version.js';
import { commands } from './commands.js';
import { Exit, plain } from './print.js';

function optionOf(name: string, { takes, help, group, default: usual }: Declarations[string]): Option {
  const shown = typeof usual === 'string' || typeof usual === 'number' ? ` (default: ${usual})` : '';
  const option = new Option(`${flagOf(name)} ${takes?.replace('...', '') ?? ''}`.trim(), help + shown);
  // `--no-sandbox` is a switch of its own, and not the opposite of a `--sandbox`.
  option.negate = false;
  if (takes?.includes('...')) option.argParser((value, before: string[] = []) => [...before, value]);
  return group ? option.helpGroup(`${group}:`) : option;
}

const program = new Command('ontocrawl')
  .description('A focused web crawler, steered by an ontology.')
  .version(version)
  .exitOverride()
  .configureHelp({
    subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(),
  })
  .showHelpAfterError('(add --help for usage)')
  .configureOutput({ outputError: (message, write) => write(plain(message).replace(/\/\/[^\s/]*@/g, '//')) })
  .addHelpText('after', '\nStart with `ontocrawl demo`. `ontocrawl COMMAND --help` has flags and examples.');

for (const { usage, group, summary, options, examples, load } of commands) {
  const command = program.command(usage).description(summary).helpGroup(`${group}:`);
  for (const [name, declaration] of Object.entries(options)) command.addOption(optionOf(name, declaration));
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  ontocrawl ${example}`).join('\n')}`);
  command.action(async (...given: unknown[]) => (await load())(...(given.slice(0, -1) as never[])));
}

// A reader such as `head` may leave early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
});

/** Where an error comes from a user's own code, which is a plug-in. */
function thrownAt(error: unknown): string {
  const ours = new URL('..', import.meta.url).href;
  const places = error instanceof Error ? (error.stack?.match(/(?<=\n +at .*)file:\/\/\S+:\d+:\d+/g) ?? []) : [];
  const place = places.find((one) => !one.startsWith(ours) && !one.includes('/node_modules/'));
  return place ? ` (thrown at ${place})` : '';
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? Exit.done : Exit.badInput;
  else {
    console.error(`error: ${plain(messageOf(error) + thrownAt(error))}`);
    if (process.env.ONTOCRAWL_DEBUG) console.error(error);
    process.exitCode = error instanceof OntocrawlError && error.code === 'bad-input' ? Exit.badInput : Exit.failed;
  }
}

await program.parseAsync().catch(fail);
