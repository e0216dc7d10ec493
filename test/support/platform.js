import { onTestFinished } from "vitest";

/** Changes what `process.platform` says, for the rest of the test. */
export function pretendPlatform(value) {
  const real = Object.getOwnPropertyDescriptor(process, "platform");
  Object.defineProperty(process, "platform", { ...real, value });
  onTestFinished(() => Object.defineProperty(process, "platform", real));
}
