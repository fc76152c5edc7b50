import { useState } from "preact/hooks";
import { api } from "../api";
import { useAttempt } from "../hooks";
import { Problem } from "../parts";

export function PasswordForm() {
  const [stage, setStage] = useState<"closed" | "open" | "done">("closed");
  const { attempt, busy, problem } = useAttempt(stage);
  const submit = async (fields: FormData) => {
    await api.changePassword({ current: `${fields.get("current")}`, new: `${fields.get("new")}` });
    setStage("done");
  };

  if (stage === "done") {
    return <p role="status">Your password has been changed, and your other sign-ins have ended.</p>;
  }
  if (stage === "closed") {
    return (
      <button type="button" onClick={() => setStage("open")}>
        Change password
      </button>
    );
  }
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        void attempt(() => submit(fields));
      }}
    >
      <label>
        Current password
        <input name="current" type="password" required autocomplete="current-password" />
      </label>
      <label>
        New password, of 8 characters or more
        <input name="new" type="password" required autocomplete="new-password" />
      </label>
      <small>This signs you out everywhere else.</small>
      <Problem text={problem} />
      <div class="buttons">
        <button type="submit" class="primary" disabled={busy}>
          Change password
        </button>
        <button type="button" onClick={() => setStage("closed")}>
          Cancel
        </button>
      </div>
    </form>
  );
}
