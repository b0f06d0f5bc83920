// Runs a learner's code in QuickJS, which is compiled to WebAssembly and is given no way to files or the network.

import quickjs from "@jitl/quickjs-wasmfile-release-sync";
import { RowgateError } from "@rowgate/core";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSHandle,
  type QuickJSWASMModule,
  Scope,
  type VmCallResult,
} from "quickjs-emscripten-core";
import { compile } from "./compile.ts";
import { explainThrown, readAnswer } from "./explain.ts";
import { HARNESS, PRELUDE } from "./harness.ts";
import { CODE_FILE, LIMITS, TOO_DEEP, TOO_LARGE, TOO_SLOW } from "./limits.ts";
import type { Output } from "./output.ts";
import { stopwatch } from "./stopwatch.ts";

const PAGES_A_MEBIBYTE = 16;

/** Its declarations describe the CommonJS build, which has one more `default`. */
const VARIANT = "default" in quickjs ? quickjs.default : quickjs;

/** TypeScript declares it only for browsers. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory };
type Memory = { buffer: ArrayBuffer };

/** One submission's code. After it has thrown, it is not used again. */
export class Sandbox {
  private millisecondsLeft = LIMITS.seconds * 1000;

  static async of(source: string, output: Output): Promise<Sandbox> {
    const script = compile(source);
    // QuickJS's own memory limit misses many small allocations. This one cannot be passed.
    const maximum = LIMITS.mebibytes * PAGES_A_MEBIBYTE;
    const memory = new WebAssembly.Memory({ initial: 16 * PAGES_A_MEBIBYTE, maximum });
    const engine = await newQuickJSWASMModuleFromVariant(newVariant(VARIANT, { wasmMemory: memory }));
    return new Sandbox(engine, memory, script, output);
  }

  private constructor(
    private readonly engine: QuickJSWASMModule,
    private readonly memory: Memory,
    private readonly script: string,
    private readonly output: Output,
  ) {}

  /** The reasons by each flagged record's index. The code starts afresh, and remembers no earlier batch. */
  validate(records: readonly object[], tables: Record<string, object[]>): Map<number, string[]> {
    const elapsed = stopwatch();
    const isLate = () => elapsed() > this.millisecondsLeft;
    try {
      return readAnswer(this.run(JSON.stringify({ records, tables }), isLate), records.length);
    } catch (error) {
      if (isLate()) throw new RowgateError(TOO_SLOW);
      // With no memory left, QuickJS cannot even make the error that says so.
      if (this.memory.buffer.byteLength > 0.9 * LIMITS.mebibytes * 2 ** 20) throw new RowgateError(TOO_LARGE);
      throw error instanceof RangeError ? new RowgateError(TOO_DEEP) : error;
    } finally {
      this.millisecondsLeft -= elapsed();
    }
  }

  private run(input: string, isLate: () => boolean): string {
    const scope = new Scope();
    const runtime = scope.manage(this.engine.newRuntime());
    runtime.setMaxStackSize(LIMITS.stackBytes);
    runtime.setInterruptHandler(isLate);
    const vm = scope.manage(runtime.newContext());
    const unwrap = (result: VmCallResult<QuickJSHandle>) => {
      if (result.error) throw explainThrown(vm.dump(result.error));
      return scope.manage(result.value);
    };
    const evaluate = (script: string, file: string) => unwrap(vm.evalCode(script, file, { type: "global" }));
    const call = (script: string, argument: QuickJSHandle) =>
      unwrap(vm.callFunction(evaluate(script, "harness"), vm.undefined, scope.manage(argument)));

    const print = vm.newFunction("print", (line) => (this.output.print(vm.getString(line)) ? vm.true : vm.false));
    call(PRELUDE, print);
    evaluate(this.script, CODE_FILE);
    const answer = vm.getString(call(HARNESS, vm.newString(input)));
    // Freeing is for the next batch. After a failure it could abort, and the whole engine is dropped instead.
    scope.dispose();
    return answer;
  }
}
