let context: AudioContext | undefined;

/** A short wooden knock, lower for a capture. */
export function knock(isCapture: boolean): void {
  // Browsers keep a page silent until it has been touched.
  if (!navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  const [start, end] = [context.currentTime, context.currentTime + 0.09];
  const tone = new OscillatorNode(context, { type: "triangle", frequency: isCapture ? 240 : 360 });
  const volume = new GainNode(context);
  tone.frequency.exponentialRampToValueAtTime(110, end);
  volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(end);
}
