#nullable enable
using UnityEngine;
#if ENABLE_INPUT_SYSTEM && ARENA_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace GasMirror.Arena
{
    /// <summary>This frame's keys and mouse, from whichever of Unity's input systems is on.</summary>
    internal struct ArenaInput
    {
        public bool Left, Right, Forward, Back, Cast, NextTarget, TogglePrediction, Connect, Click;
        public Vector3 Pointer;

        public static ArenaInput Read()
        {
#if ENABLE_LEGACY_INPUT_MANAGER
            return FromInputManager();
#elif ENABLE_INPUT_SYSTEM && ARENA_INPUT_SYSTEM
            return FromInputSystem();
#else
            return default;
#endif
        }

#if ENABLE_LEGACY_INPUT_MANAGER
        static ArenaInput FromInputManager() => new ArenaInput
        {
            Left = Input.GetKey(KeyCode.A),
            Right = Input.GetKey(KeyCode.D),
            Forward = Input.GetKey(KeyCode.W),
            Back = Input.GetKey(KeyCode.S),
            Cast = Input.GetKey(KeyCode.Space),
            NextTarget = Input.GetKeyDown(KeyCode.Tab),
            TogglePrediction = Input.GetKeyDown(KeyCode.P),
            Connect = Input.GetKeyDown(KeyCode.Return),
            Click = Input.GetMouseButtonDown(0),
            Pointer = Input.mousePosition,
        };
#endif

#if ENABLE_INPUT_SYSTEM && ARENA_INPUT_SYSTEM
        static ArenaInput FromInputSystem()
        {
            Keyboard keys = Keyboard.current;
            Mouse mouse = Mouse.current;
            if (keys == null || mouse == null) return default;
            return new ArenaInput
            {
                Left = keys.aKey.isPressed,
                Right = keys.dKey.isPressed,
                Forward = keys.wKey.isPressed,
                Back = keys.sKey.isPressed,
                Cast = keys.spaceKey.isPressed,
                NextTarget = keys.tabKey.wasPressedThisFrame,
                TogglePrediction = keys.pKey.wasPressedThisFrame,
                Connect = keys.enterKey.wasPressedThisFrame,
                Click = mouse.leftButton.wasPressedThisFrame,
                Pointer = mouse.position.ReadValue(),
            };
        }
#endif
    }
}
