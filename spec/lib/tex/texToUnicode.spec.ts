import { describe, expect, it } from 'vitest';
import { texToUnicode } from '../../../lib/markdown/tex/texToUnicode.js';

const examples = (list: TemplateStringsArray) =>
  list.raw[0]!.trim()
    .split('\n')
    .map((line) => line.trim().split(/ +⟹ /) as [string, string]);

describe('texToUnicode', () => {
  it.for(examples`
    x^2 \le \sqrt\alpha ⟹ x² ≤ √α
    -a+b=-c\cdot(-d) ⟹ −a + b = −c · (−d)
    |-x|-|y| ⟹ |−x| − |y|
    \frac{a+b}{c} ⟹ (a + b)/c
    \frac{1}{2}x + \frac{a}{b}x ⟹ ½x + (a/b)x
    \frac{1}{2x} ⟹ 1/(2x)
    2\frac{1}{2} + 2\frac37 ⟹ 2½ + 2³⁄₇
    \frac{a}{b}^2 ⟹ (a/b)²
    a/\frac{b}{c} \div \frac{d}{e} ⟹ a/(b/c) ÷ (d/e)
    {a+1 \over b} ⟹ (a + 1)/b
    \frac{d^2y}{dx^2} ⟹ d²y/dx²
    \frac{n!}{k!(n-k)!} ⟹ n!/(k!(n − k)!)
    \frac{P(B|A)P(A)}{P(B)} ⟹ P(B|A)P(A)/(P(B))
    \frac{1}{\text{km/h}} ⟹ 1/(km/h)
    \left.\frac{df}{dx}\right|_0 ⟹ (df/dx)|₀
    \sqrt{2}x + \sqrt{2x} + \sqrt{x^2} ⟹ √2·x + √(2x) + √(x²)
    \sqrt[3]{8} + x\sqrt[n]{y} ⟹ ∛8 + x·ⁿ√y
    e^{i\pi} + e^{-x^2} + x^23 ⟹ e^(iπ) + e^(−x²) + x²3
    {(a+b)^2}^3 ⟹ ((a + b)²)³
    T_c x + a_{i,j} + R_{eq} ⟹ T_c x + aᵢ,ⱼ + R_(eq)
    90^\circ, f'(x), A^\top ⟹ 90°, f′(x), Aᵀ
    \sum_{i=1}^{n} i ⟹ ∑ᵢ₌₁ⁿ i
    \int_0^\infty f(x)\,dx ⟹ ∫₀^∞ f(x) dx
    \lim_{x\to0}\frac{\sin x}{x} ⟹ lim_(x→0) (sin x)/x
    2\sin\frac{x}{2}\log_2 n ⟹ 2 sin(x/2) log₂ n
    \sin\frac{\pi}{2}x ⟹ sin (π/2)x
    \operatorname{Var}(X) ⟹ Var(X)
    \binom{n}{k} = {n \choose k} ⟹ C(n, k) = C(n, k)
    a \equiv b \pmod{n}, a \bmod b ⟹ a ≡ b (mod n), a mod b
    a \not= b \not\in C \not| d ⟹ a ≠ b ∉ C ∤ d
    \mathbb{R}^n, \mathcal{L}, \mathbf{v}, \mathbf{42} ⟹ ℝⁿ, ℒ, 𝐯, 42
    \hat{y}, \dot x_1, 0.\overline{36}, \vec{AB} ⟹ ŷ, ẋ₁, 0.3̅6̅, vec(AB)
    \frac{1}{\cancel{2x}} ⟹ 1/(2̶x̶)
    \boxed{x = \color{red} 1{,}000} ⟹ x = 1,000
    2\boxed{a+b} ⟹ 2(a + b)
    \text{so }\boxed{x=1}\text{ or }\frac{a}{b} ⟹ so x = 1 or a/b
    \underbrace{1+1}_{n\text{ times}} ⟹ (1 + 1) [n times]
    a \overset{def}{=} b \xrightarrow{f} c ⟹ a =ᵈᵉᶠ b —(f)→ c
    2\text{H}_2 + \mathrm{SO_4^{2-}} + {}^{14}C ⟹ 2H₂ + SO₄²⁻ + ¹⁴C
    \text{速度 of $x^2$} = 5\% + 3만 \times 2 ⟹ 速度 of x² = 5% + 3만 × 2
    \tag{1} E = mc^2 ⟹ E = mc²  (1)
    \begin{bmatrix}1&-2\\3&4\end{bmatrix}^{-1} ⟹ [1, −2; 3, 4]⁻¹
    \left[\begin{array}{cc|c}1&2&3\end{array}\right] ⟹ [1, 2 | 3]
    \begin{align*}a&=b\\[2pt]&=c\\\end{align*} ⟹ a = b⏎= c
    f=\begin{cases}1&x>0\\0&\text{else}\end{cases} ⟹ f =⏎⎧ 1  x > 0⏎⎩ 0  else
    \left\{\begin{array}{l}a=1\\b=2\end{array}\right. ⟹ ⎧ a = 1⏎⎩ b = 2
    \left\{\begin{array}{l}a\\b\end{array}\right.\iff c ⟹ {a; b} ⇔ c
    \begin{array}{c|c}x&y\\\hline 1&2\end{array} ⟹ x | y⏎──────⏎1 | 2
  `)('writes %s as %s', ([tex, written]) => {
    expect(texToUnicode(tex)).toBe(written.replaceAll('⏎', '\n'));
  });

  it.for([
    '',
    ' ',
    '\\unknown x',
    '\\ce{H2O}',
    '\\constructor',
    '\\frac{a}',
    '{a',
    'a}',
    'x^',
    'x^2^3',
    'a\\',
    'a $ b',
    '\\text{a',
    'x % a comment\n+ 1',
    '\\begin{cases}a\\end{matrix}',
    '\\begin{tikzcd}a\\end{tikzcd}',
  ])('gives nothing for %j', (tex) => {
    expect(texToUnicode(tex)).toBeUndefined();
  });

  it.for(['{', 'x^{', '\\sqrt', '\\sqrt[', '\\text{', '\\text{$', 'a\\over ', '\\begin{cases}', '\\left'])(
    'gives up on %s nested without end',
    (opener) => expect(texToUnicode(opener.repeat(50_000))).toBeUndefined(),
  );
});
