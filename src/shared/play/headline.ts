import type { View } from "./UI.js";

/** The one message of a UI that has a fixed place for it, and what kind of news it is. */
export function headline({ game, ending, remark, isThinking, refusal }: View<{ isSolved: boolean }, unknown>): {
  text: string;
  tone: "good" | "bad" | "plain";
} {
  // That a game is lost matters more than a bump into a wall.
  if (refusal && !ending)
    return { text: `${refusal.message.charAt(0).toUpperCase()}${refusal.message.slice(1)}.`, tone: "bad" };
  if (isThinking) return { text: "Thinking…", tone: "plain" };
  const text = [ending, remark].flatMap((part) => part?.text ?? []).join(" ");
  return { text, tone: game.isSolved ? "good" : ending ? "bad" : "plain" };
}
